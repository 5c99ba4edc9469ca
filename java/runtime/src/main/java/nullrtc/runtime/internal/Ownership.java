package nullrtc.runtime.internal;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLDecoder;
import java.security.CodeSource;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells whose a class is, by where it comes from. Public for the agent alone.
 *
 * <p>It runs inside class loading, so it has no lambdas, streams or regular expressions.
 */
public final class Ownership {
  private static final Set<File> TEST_ROOTS = files(property("nullrtc.tests"));
  private static final Set<File> BUILT_ROOTS = files(property("nullrtc.roots"));
  private static final Set<File> OWN_ROOTS = new HashSet<>(BUILT_ROOTS);
  private static final Map<String, Code> BY_ROOT = new ConcurrentHashMap<>();
  private static volatile String[] ownPatterns = property("nullrtc.own").split(",");
  private static volatile Set<String> bundledPackages = new HashSet<>();
  private static volatile long startOfAgent;

  static {
    OWN_ROOTS.addAll(files(jarOfMainClass()));
  }

  private Ownership() {}

  /** For the agent. {@code patterns} have commas between them. */
  static void start(String patterns) {
    startOfAgent = System.currentTimeMillis();
    ownPatterns = (patterns + "," + property("nullrtc.own")).split(",");
  }

  /**
   * For the agent.
   *
   * @param packages those of the libraries that the build has packed into its own jars
   */
  public static void bundle(Set<String> packages) {
    bundledPackages = packages;
  }

  /**
   * The owner of a class.
   *
   * @param root the address of its folder or jar, or nothing if it has none
   * @param className with dots or slashes
   * @param loader the one that defines it, if that is known
   * @return {@code MAIN}, {@code TEST} or {@code LIBRARY}
   */
  public static Code of(String root, String className, ClassLoader loader) {
    Code owner = BY_ROOT.get(root);
    if (owner == null) {
      owner = ofRoot(root, loader);
      BY_ROOT.put(root, owner);
    }
    if (owner == Code.MAIN && isGuest(className, root)) {
      owner = Code.LIBRARY;
    }
    return owner == Code.LIBRARY && !root.startsWith("jrt:/java.") && isNamed(className) ? Code.MAIN : owner;
  }

  /** {@code guava.jar}, for a message. */
  static String shortName(String root) {
    String path = withoutWrapping(root);
    return root.startsWith("jrt:") ? "the JDK" : unescape(path.substring(path.lastIndexOf('/') + 1));
  }

  /** Whether the class only lies in a jar that is otherwise the program's. */
  private static boolean isGuest(String className, String root) {
    String name = className.replace('/', '.');
    String jar = withoutWrapping(root);
    if (!jar.endsWith(".jar")) {
      return false;
    }
    // Those who write a runner have it in the jars of their own build.
    return bundledPackages.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))))
        || TestTools.isRunner(name) && !BUILT_ROOTS.contains(canonical(unescape(jar.substring(jar.indexOf(':') + 1))));
  }

  private static Code ofRoot(String root, ClassLoader loader) {
    String address = withoutWrapping(root);
    if (root.isEmpty() || address.endsWith("BOOT-INF/classes") || address.endsWith("WEB-INF/classes")) {
      return Code.MAIN;
    }
    if (root.startsWith("jrt:/")) {
      return property("sun.java.command").startsWith(address.substring("jrt:/".length()) + "/") ? Code.MAIN
                                                                                                : Code.LIBRARY;
    }
    if (!address.startsWith("file:") || address.contains("!/")) {
      return Code.LIBRARY;
    }
    File file = canonical(unescape(address.substring("file:".length())));
    if (TEST_ROOTS.contains(file) || (!file.isFile() && isTestOutput(address))) {
      return Code.TEST;
    }
    return OWN_ROOTS.contains(file) || !file.isFile() && !isCache(file, address, loader) ? Code.MAIN : Code.LIBRARY;
  }

  /**
   * Whether a folder holds classes that the program has compiled for itself, as Gradle does with its scripts and a
   * servlet container with its pages. No folder on the class path is one, and none that a build writes to.
   */
  private static boolean isCache(File folder, String address, ClassLoader loader) {
    if (loader == null || isBuildOutput(address) || files(property("java.class.path")).contains(folder)) {
      return false;
    }
    boolean isNamedSo = (address + "/").contains("/cache/") || (address + "/").contains("/caches/");
    boolean isNew = startOfAgent > 0 && folder.lastModified() > startOfAgent;
    return isNamedSo || isNew || isOfLibrary(loader.getClass());
  }

  private static boolean isOfLibrary(Class<?> type) {
    CodeSource source = type.getClassLoader() == null ? null : type.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    return location != null && of(location.toString(), type.getName(), type.getClassLoader()) == Code.LIBRARY;
  }

  /** Maven's {@code classes}, Gradle's {@code classes/LANGUAGE/SOURCE_SET}, and those of IntelliJ and Eclipse. */
  private static boolean isBuildOutput(String folder) {
    return folder.endsWith("/target/classes") || folder.contains("/build/classes/")
        || folder.contains("/out/production/") || folder.endsWith("/bin/main") || folder.endsWith("/bin");
  }

  /** Maven's {@code test-classes}, Gradle's {@code classes/LANGUAGE/SOURCE_SET}, and those of IntelliJ and Eclipse. */
  private static boolean isTestOutput(String folder) {
    String[] steps = ("///" + folder).split("/");
    String last = steps[steps.length - 1];
    String second = steps[steps.length - 2];
    String third = steps[steps.length - 3];
    boolean isTestSet = last.equals("test") || last.equals("testFixtures") || last.endsWith("Test");
    return last.equals("test-classes") || (isTestSet && (third.equals("classes") || second.equals("bin")))
        || (third.equals("out") && second.equals("test"));
  }

  private static String withoutWrapping(String root) {
    int end = root.length();
    while (end > 0 && (root.charAt(end - 1) == '/' || root.charAt(end - 1) == '!')) {
      end--;
    }
    return root.substring(root.startsWith("jar:") ? "jar:".length() : 0, end);
  }

  private static boolean isNamed(String className) {
    for (String pattern : ownPatterns) {
      if (!pattern.isEmpty() && matches(pattern.trim(), 0, className.replace('/', '.'), 0)) {
        return true;
      }
    }
    return false;
  }

  /** A {@code *} stays within a package, and {@code **} does not. A class stands for its nested classes too. */
  private static boolean matches(String pattern, int at, String name, int matched) {
    if (at == pattern.length()) {
      return matched == name.length() || name.charAt(matched) == '$';
    }
    char wanted = pattern.charAt(at);
    if (wanted != '*') {
      boolean fits =
          matched < name.length() && (name.charAt(matched) == wanted || (wanted == '.' && name.charAt(matched) == '$'));
      return fits && matches(pattern, at + 1, name, matched + 1);
    }
    boolean leavesPackage = pattern.startsWith("**", at);
    int end = matched;
    while (!matches(pattern, at + (leavesPackage ? 2 : 1), name, end)) {
      if (end == name.length() || (!leavesPackage && name.charAt(end) == '.')) {
        return false;
      }
      end++;
    }
    return true;
  }

  /**
   * The command is that of {@code java -jar JAR}, {@code java CLASS} or {@code java -m MODULE/CLASS}, with its
   * arguments.
   */
  private static String jarOfMainClass() {
    String command = property("sun.java.command");
    String classPath = property("java.class.path");
    if (!classPath.isEmpty() && (command + " ").startsWith(classPath + " ")) {
      return classPath;
    }
    String main = command.split(" ", -1)[0];
    String path = main.substring(main.indexOf('/') + 1).replace('.', '/') + ".class";
    URL found = ClassLoader.getSystemResource(path);
    String address = found == null ? "" : found.toString();
    return address.startsWith("jar:file:") ? unescape(address.substring("jar:file:".length(), address.indexOf("!/")))
                                           : "";
  }

  private static Set<File> files(String paths) {
    Set<File> files = new HashSet<>();
    for (String path : paths.split(File.pathSeparator)) {
      if (!path.isEmpty()) {
        files.add(canonical(path));
      }
    }
    return files;
  }

  private static File canonical(String path) {
    try {
      return new File(path).getCanonicalFile();
    } catch (IOException | SecurityException e) {
      return new File(path);
    }
  }

  private static String unescape(String text) {
    try {
      return text.indexOf('%') < 0 ? text : URLDecoder.decode(text.replace("+", "%2B"), "UTF-8");
    } catch (IOException | IllegalArgumentException e) {
      return text; // `File.toURL` escapes nothing.
    }
  }

  private static String property(String name) {
    try {
      return System.getProperty(name, "");
    } catch (SecurityException e) {
      return "";
    }
  }
}
