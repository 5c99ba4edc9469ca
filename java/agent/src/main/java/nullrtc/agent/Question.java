package nullrtc.agent;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;

/** A class file whose declarations the helper needs. It is read as a resource: no class is loaded for it. */
final class Question {
  private static final int CLASS = 0;
  private static final int BESIDE = 1;
  private static final int PACKAGE = 3;

  final int kind;
  /** The root of the class that is being planned, or whose package or module is wanted. */
  final String root;
  final String name;

  /** Null if there is no such file. */
  byte[] found;
  String foundIn = Roots.UNKNOWN;

  Question(int kind, String root, String name) {
    this.kind = kind;
    this.root = root;
    this.name = name;
  }

  /** What the helper asks about the first class of each package. */
  static Question forPackageOf(String root, String name) {
    return new Question(PACKAGE, root, Packages.folderOf(name) + "package-info");
  }

  void answerFrom(ClassLoader loader) throws IOException {
    String path = name + ".class";
    if (kind == CLASS) {
      ask(loader, path);
    } else if (kind == BESIDE) {
      found = Resources.readIn(root, path);
      if (found == null) {
        ask(loader, path);
      }
    } else if (kind == PACKAGE) {
      found = Resources.readIn(root, path);
      if (found == null && root.equals(Roots.UNKNOWN)) {
        ask(loader, path);
      } else if (found == null && root.startsWith("file:")) {
        askFolders(loader, path);
      }
    } else {
      found = Resources.readDescriptor(root);
    }
  }

  /** Generated or Kotlin classes lie in a folder beside Java's. A jar that shares a package is another library. */
  private void askFolders(ClassLoader loader, String path) throws IOException {
    for (URL url : Collections.list(loader.getResources(path))) {
      if (found == null && url.getProtocol().equals("file")) {
        found = Resources.readLocal(url.toString());
      }
    }
  }

  private void ask(ClassLoader loader, String path) throws IOException {
    URL url = loader.getResource(path);
    if (url != null) {
      String address = url.toString();
      foundIn = Roots.ofResource(address, path);
      found = Resources.readLocal(address);
    }
    // A loader that keeps its classes in memory often has a stream for them, but no address.
    if (found == null && (url != null || loader.getClass().getClassLoader() != null)) {
      found = Resources.drain(loader.getResourceAsStream(path));
    }
  }
}
