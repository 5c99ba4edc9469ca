package nullrtc.agent;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLDecoder;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Reads class files by address. Each method returns null if there is no such file.
 *
 * <p>Local files are read directly. A {@code URLConnection} would keep each jar open for ever, or else verify its
 * signature at each read, and may run a protocol handler of the program whose classes are just being loaded. Opening
 * a jar again is cheap while its loader has it open.
 */
final class Resources {
  private static final String DESCRIPTOR = "module-info.class";
  private static final String[] BOOT_CLASSES = {"BOOT-INF/classes", "WEB-INF/classes"};
  private static final int FIRST_MODULAR_RELEASE = 9;
  private static final int NEWEST_KNOWN_RELEASE = 26;

  private Resources() {}

  static byte[] readIn(String root, String path) throws IOException {
    File jar = jarOf(root);
    if (jar != null) {
      return readEntry(jar, entryOf(root) + path);
    }
    if (root.startsWith("file:")) {
      return readFile(new File(fileOf(root), path));
    }
    try {
      return root.equals(Roots.UNKNOWN) ? null : drain(new URL(root + path).openStream());
    } catch (IOException e) {
      return null; // Each protocol has its own way to say that a file is missing.
    }
  }

  /** Null also if the address is not that of a local file or of an entry in one. */
  static byte[] readLocal(String address) throws IOException {
    File jar = jarOf(address);
    if (jar != null) {
      return readEntry(jar, entryOf(address));
    }
    return address.startsWith("file:") ? readFile(fileOf(address)) : null;
  }

  /** A library that still runs on Java 8 keeps its descriptor among the versioned classes. */
  static byte[] readDescriptor(String root) throws IOException {
    File file = jarOf(root);
    if (file == null || !entryOf(root).isEmpty()) {
      byte[] found = readIn(root, DESCRIPTOR);
      for (int release = FIRST_MODULAR_RELEASE; found == null && release <= NEWEST_KNOWN_RELEASE; release++) {
        found = readIn(root, versionedDescriptor(release));
      }
      return found != null ? found : readBootDescriptor(root);
    }
    try (JarFile jar = new JarFile(file, false)) {
      if (jar.getEntry(BOOT_CLASSES[0] + "/") != null || jar.getEntry(BOOT_CLASSES[1] + "/") != null) {
        return null; // It is not that of the launcher's classes.
      }
      ZipEntry entry = jar.getEntry(DESCRIPTOR);
      for (int release = FIRST_MODULAR_RELEASE; entry == null && release <= NEWEST_KNOWN_RELEASE; release++) {
        entry = jar.getEntry(versionedDescriptor(release));
      }
      boolean counts = entry != null && (entry.getName().equals(DESCRIPTOR) || isMultiRelease(jar.getManifest()));
      return counts ? drain(jar.getInputStream(entry)) : null;
    }
  }

  /**
   * Spring Boot moves the classes into a folder, and leaves their descriptor at the top of the jar. Its addresses are
   * {@code jar:nested:/a.jar/!BOOT-INF/classes/!/} and, before 3.2, {@code jar:file:/a.jar!/BOOT-INF/classes!/}.
   */
  private static byte[] readBootDescriptor(String root) throws IOException {
    int end = root.indexOf('!');
    boolean isInJar = root.startsWith("jar:nested:") || root.startsWith("jar:file:");
    if (!isInJar || end < 0 || !(root.contains(BOOT_CLASSES[0]) || root.contains(BOOT_CLASSES[1]))) {
      return null;
    }
    File jar = new File(unescape(root.substring(root.indexOf(':', "jar:".length()) + 1, end)));
    return jar.isFile() ? readEntry(jar, DESCRIPTOR) : null;
  }

  static boolean isFolder(String address) {
    return fileOf(address).isDirectory();
  }

  static byte[] drain(InputStream stream) throws IOException {
    if (stream == null) {
      return null;
    }
    try (InputStream in = stream) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] buffer = new byte[8192];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        bytes.write(buffer, 0, count);
      }
      return bytes.toByteArray();
    }
  }

  private static String versionedDescriptor(int release) {
    return Roots.VERSIONS + release + "/" + DESCRIPTOR;
  }

  private static boolean isMultiRelease(Manifest manifest) {
    return manifest != null && Boolean.parseBoolean(manifest.getMainAttributes().getValue("Multi-Release"));
  }

  private static byte[] readEntry(File file, String name) throws IOException {
    try (ZipFile jar = new ZipFile(file)) {
      ZipEntry entry = jar.getEntry(name);
      return entry == null ? null : drain(jar.getInputStream(entry));
    }
  }

  private static byte[] readFile(File file) throws IOException {
    return file.isFile() ? drain(new FileInputStream(file)) : null;
  }

  /** The local jar that {@code address} points into, unless it points into a jar within that. */
  private static File jarOf(String address) {
    int end = address.indexOf("!/");
    if (!address.startsWith("jar:file:") || end < 0 || end != address.lastIndexOf("!/")) {
      return null;
    }
    File jar = fileOf(address.substring("jar:".length(), end));
    return jar.isFile() ? jar : null;
  }

  private static String entryOf(String address) {
    return unescape(address.substring(address.indexOf("!/") + 2));
  }

  private static File fileOf(String address) {
    return new File(unescape(address.substring("file:".length())));
  }

  private static String unescape(String text) {
    try {
      return text.indexOf('%') < 0 ? text : URLDecoder.decode(text.replace("+", "%2B"), "UTF-8");
    } catch (IOException | IllegalArgumentException e) {
      return text; // `File.toURL` escapes nothing.
    }
  }
}
