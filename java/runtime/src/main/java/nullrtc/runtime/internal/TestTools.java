package nullrtc.runtime.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads {@code test-tools.txt}. It runs inside class loading, so it has no lambdas. */
public final class TestTools {
  private static final List<String> TOOLS = new ArrayList<>();
  private static final List<String> RELAYS = new ArrayList<>();
  private static final List<String> MOCKING = new ArrayList<>();
  private static final List<String> RUNNERS = new ArrayList<>();
  private static final Set<String> OBSERVED = new HashSet<>();

  static {
    try (InputStream table = TestTools.class.getResourceAsStream("test-tools.txt")) {
      // A build that repackages the library may have kept only its classes.
      BufferedReader lines = table == null ? null : new BufferedReader(new InputStreamReader(table, UTF_8));
      for (String line; lines != null && (line = lines.readLine()) != null;) {
        if (!line.isEmpty() && !line.startsWith("#")) {
          add(line.split(" ")[0], line.split(" ")[1].replace('/', '.'));
        }
      }
    } catch (IOException | SecurityException e) {
      StandardError.warn("cannot read the list of test tools: " + e);
    }
  }

  private TestTools() {}

  private static void add(String role, String name) {
    if (role.equals("tool")) {
      TOOLS.add(name);
    } else if (role.equals("mocking")) {
      TOOLS.add(name);
      MOCKING.add(name);
      RELAYS.add(name);
    } else if (role.equals("language")) {
      RELAYS.add(name);
    } else if (role.equals("runner")) {
      RUNNERS.add(name);
    } else if (!role.equals("sets")) {
      OBSERVED.add(name);
    }
  }

  /** Whether the agent observes a method of this class. */
  public static boolean isObserved(String className) {
    return OBSERVED.contains(className.replace('/', '.'));
  }

  static boolean isTool(String className) {
    return startsWithAny(className, TOOLS);
  }

  static boolean isRunner(String className) {
    return startsWithAny(className, RUNNERS);
  }

  static boolean isMocking(String className) {
    return startsWithAny(className, MOCKING);
  }

  /** Whether its frames only pass a call on. */
  static boolean isRelay(String className) {
    return startsWithAny(className, RELAYS);
  }

  private static boolean startsWithAny(String className, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
