package nullrtc.agent;

import java.io.IOException;
import java.net.URL;

/** A class file whose declarations the helper needs. It is read as a resource: no class is loaded for it. */
final class Question {
  private static final int CLASS = 0;
  private static final int BESIDE = 1;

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
    return new Question(BESIDE, root, Packages.folderOf(name) + "package-info");
  }

  void answerFrom(ClassLoader loader) throws IOException {
    String path = name + ".class";
    if (kind == CLASS) {
      ask(loader, path);
    } else if (kind == BESIDE) {
      // Of a package that is split over several jars, the part beside the class counts first.
      found = Resources.readIn(root, path);
      if (found == null) {
        ask(loader, path);
      }
    } else {
      found = Resources.readDescriptor(root);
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
