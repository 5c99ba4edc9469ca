package nullrtc.build;

import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Changes to the build's output, which fail the build if they cannot be made. */
final class Folders {
  private Folders() {}

  /** With all that it holds. It need not exist. */
  static void delete(File fileOrFolder) {
    try (Stream<Path> all = fileOrFolder.exists() ? Files.walk(fileOrFolder.toPath()) : Stream.empty()) {
      for (Path path : all.sorted(reverseOrder()).collect(toList())) {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new Failure("nullrtc: cannot remove " + fileOrFolder + ": " + e);
    }
  }

  static File write(File file, Iterable<String> lines) {
    try {
      Files.write(Files.createDirectories(file.toPath().getParent()).resolve(file.getName()), lines);
      return file;
    } catch (IOException e) {
      throw new Failure("nullrtc: cannot write " + file + ": " + e);
    }
  }
}
