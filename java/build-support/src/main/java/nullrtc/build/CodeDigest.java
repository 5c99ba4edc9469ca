package nullrtc.build;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Tells one state of a build's classes from another, wherever the build lies. */
public final class CodeDigest {
  private static final String CLASS = ".class";

  private CodeDigest() {}

  /** Only class files count, since a resource may hold the time of the build. */
  public static String of(Collection<File> foldersAndJars) {
    long sum = 0;
    for (File place : foldersAndJars) {
      // The order does not matter, and a class file holds its own name.
      sum += classesIn(place).values().stream().mapToLong(Long::longValue).sum();
    }
    return Long.toHexString(sum);
  }

  /** The checksum of each class file, by its path with slashes. Empty if there is no such place. */
  static Map<String, Long> classesIn(File folderOrJar) {
    try {
      return folderOrJar.isDirectory() ? inFolder(folderOrJar.toPath())
          : folderOrJar.isFile()       ? inJar(folderOrJar)
                                       : Collections.emptyMap();
    } catch (IOException | UncheckedIOException e) {
      throw new Failure("nullrtc: cannot read " + folderOrJar + ": " + e);
    }
  }

  private static Map<String, Long> inFolder(Path folder) throws IOException {
    Map<String, Long> classes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder.toRealPath())) {
      for (Path file : files.filter(it -> it.toString().endsWith(CLASS)).collect(toList())) {
        CRC32 checksum = new CRC32();
        checksum.update(Files.readAllBytes(file));
        String path = folder.toRealPath().relativize(file).toString();
        classes.put(path.replace(File.separatorChar, '/'), checksum.getValue());
      }
    }
    return classes;
  }

  private static Map<String, Long> inJar(File jar) throws IOException {
    Map<String, Long> classes = new TreeMap<>();
    if (jar.getName().endsWith(".jar")) {
      try (ZipFile zip = new ZipFile(jar)) {
        for (ZipEntry entry : zip.stream().filter(it -> it.getName().endsWith(CLASS)).collect(toList())) {
          classes.put(entry.getName(), entry.getCrc());
        }
      }
    }
    return classes;
  }
}
