package nullrtc.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The packages of one loader, by root. It spares most classes the trip to the helper, which costs more than their plan.
 *
 * <p>The helper calls a package <em>bare</em> if no default and no option reaches it. A class there is bare if neither
 * it nor a class around it holds an annotation, and then it gets no checks.
 */
final class Packages {
  private final Set<String> met = new HashSet<>();
  /** For each bare package, the bare classes so far. */
  private final Map<String, Set<String>> bareClasses = new HashMap<>();

  /** True for the first class of a package. */
  synchronized boolean meet(String root, String name) {
    return met.add(root + folderOf(name));
  }

  /** Notes that the package of this class is bare. */
  synchronized void addBare(String root, String name, byte[] bytes) {
    if (bareClasses.putIfAbsent(root + folderOf(name), new HashSet<>()) == null) {
      admitAsBare(root, name, bytes);
    }
  }

  /** Whether the class is known to be bare. If so it is noted, for the classes nested in it. */
  synchronized boolean admitAsBare(String root, String name, byte[] bytes) {
    Set<String> bare = bareClasses.get(root + folderOf(name));
    int outerEnd = name.lastIndexOf('$');
    boolean hasBareSurroundings = bare != null && (outerEnd < 0 || bare.contains(name.substring(0, outerEnd)));
    // The name of each attribute that holds annotations ends so.
    if (!hasBareSurroundings || mentions(bytes, "Annotations")) {
      return false;
    }
    bare.add(name);
    return true;
  }

  static String folderOf(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  static boolean mentions(byte[] bytes, String word) {
    return new String(bytes, ISO_8859_1).contains(word);
  }
}
