package nullrtc.agent;

import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;

/** A root is the address that a class's path is appended to: {@code file:/classes/} or {@code jar:file:/a.jar!/}. */
final class Roots {
  static final String UNKNOWN = "";
  static final String VERSIONS = "META-INF/versions/";

  private Roots() {}

  static String ofDefined(ClassLoader loader, String name, ProtectionDomain domain) {
    URL location = locationOf(domain);
    if (location == null) {
      URL url = name == null ? null : loader.getResource(name + ".class");
      return url == null ? UNKNOWN : ofResource(url.toString(), name);
    }
    String address = location.toString();
    if (address.endsWith("/")) {
      return address;
    }
    boolean isJar = address.startsWith("file:") && (address.endsWith(".jar") || !Resources.isFolder(address));
    return isJar ? "jar:" + address + "!/" : address + "/";
  }

  /** A test may define one of its own classes from bytes, in a loader that tells nothing of where they came from. */
  static String forOwner(String root, String name) {
    return root.equals(UNKNOWN) ? ofDefined(ClassLoader.getSystemClassLoader(), name, null) : root;
  }

  static URL locationOf(ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    return source == null ? null : source.getLocation();
  }

  /** Counts the steps of {@code path}, since {@code address} may spell them with escapes. */
  static String ofResource(String address, String path) {
    int end = address.lastIndexOf('/');
    for (int step = path.indexOf('/'); step >= 0; step = path.indexOf('/', step + 1)) {
      end = address.lastIndexOf('/', end - 1);
    }
    int versions = address.lastIndexOf('/', end - 1) + 1 - VERSIONS.length();
    return address.substring(0, address.startsWith(VERSIONS, versions) ? versions : end + 1);
  }
}
