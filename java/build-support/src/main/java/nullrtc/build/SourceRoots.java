package nullrtc.build;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Where a module's sources lie, and how its compiler reads them. */
public final class SourceRoots {
  private final Collection<File> folders;
  private final String encoding;

  /** Folders that do not exist are passed over. {@code encoding} is null if the build sets none. */
  public SourceRoots(Collection<File> folders, String encoding) {
    this.folders = folders;
    // ASCII is what a JVM says where no locale is set, and UTF-8 reads it too.
    Charset usual = Charset.defaultCharset();
    this.encoding = encoding != null ? encoding : usual.equals(US_ASCII) ? "UTF-8" : usual.name();
  }

  /** For the binary. */
  public List<String> options() {
    return folders.stream()
        .filter(File::isDirectory)
        .flatMap(it -> Stream.of("--sources=" + it, "--encoding=" + encoding))
        .collect(toList());
  }
}
