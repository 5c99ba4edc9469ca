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
  private final Set<String> packages;

  UsedLibraries() throws IOException {
    packages = packagesIn("nullrtc.libraries");
  }

  /** The lines of the file that {@code property} names, or null if it names none. */
  static Set<String> packagesIn(String property) throws IOException {
    String file = System.getProperty(property, "");
    if (file.isEmpty()) {
      return null;
    }
    String lines = new String(Resources.drain(new FileInputStream(file)), UTF_8).replace("\r", "").replace('/', '.');
    return new HashSet<>(Arrays.asList(lines.isEmpty() ? new String[0] : lines.split("\n")));
  }

  boolean hold(String className) {
    return packages == null || className == null
        || packages.contains(className.substring(0, Math.max(0, className.lastIndexOf('/'))).replace('/', '.'));
  }
}
