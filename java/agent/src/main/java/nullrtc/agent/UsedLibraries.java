package nullrtc.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * The packages of libraries that get checks: those in the file {@code -Dnullrtc.libraries}, or else all. A framework
 * loads many thousands of classes that the program never calls, and checking them is most of the agent's cost.
 */
final class UsedLibraries {
  /** Null for all. */
  private final Set<String> folders;

  UsedLibraries() throws IOException {
    String file = System.getProperty("nullrtc.libraries", "");
    if (file.isEmpty()) {
      folders = null;
    } else {
      String lines = new String(Resources.drain(new FileInputStream(file)), UTF_8);
      folders = new HashSet<>(Arrays.asList(lines.replace("\r", "").replace('.', '/').split("\n")));
    }
  }

  boolean hold(String className) {
    return folders == null || className == null
        || folders.contains(className.substring(0, Math.max(0, className.lastIndexOf('/'))));
  }
}
