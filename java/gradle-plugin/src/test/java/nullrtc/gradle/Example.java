package nullrtc.gradle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.gradle.testkit.runner.GradleRunner;

/** A copy of {@code examples/gradle}, which takes the plugin and the binary from the tests' repository. */
record Example(Path folder) {
  static Example in(Path folder) throws IOException {
    assertTrue(!System.getProperty("repository").isEmpty(), "run these tests with scripts/test-plugins");
    Path original = Path.of(System.getProperty("example"));
    Example example = new Example(folder.resolve("my example"));
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.filter(Files::isRegularFile).map(original::relativize).toList()) {
        if (!file.toString().matches("(.*/)?(build|\\.gradle)/.*")) {
          example.write(file.toString(), Files.readString(original.resolve(file)));
        }
      }
    }
    example.append("gradle.properties", "org.gradle.jvmargs=-XX:TieredStopAtLevel=1\norg.gradle.warning.mode=fail");
    // Tests must not find the results of an earlier run.
    example.append("settings.gradle", "buildCache.local.directory = file('../cache')");
    return example;
  }

  String build(String... arguments) {
    return runner(arguments).build().getOutput();
  }

  String fail(String... arguments) {
    return runner(arguments).buildAndFail().getOutput();
  }

  String failWithOldestGradle(String... arguments) {
    Path gradle = Path.of(System.getProperty("oldest"), "gradle-8.9/share/gradle-8.9.0");
    return runner(arguments).withGradleInstallation(gradle.toFile()).buildAndFail().getOutput();
  }

  boolean has(String file) {
    return Files.exists(folder.resolve(file));
  }

  String read(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  void write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text);
  }

  void append(String file, String text) throws IOException {
    write(file, read(file) + text + "\n");
  }

  void delete(String file) throws IOException {
    Files.delete(folder.resolve(file));
  }

  boolean isChecked(String folderOrJar, String className) throws IOException {
    try (var loader = new URLClassLoader(new URL[] {folder.resolve(folderOrJar).toUri().toURL()}, null);
        var bytes = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      return new String(bytes.readAllBytes(), ISO_8859_1).contains("nullrtc[");
    }
  }

  static void assertHas(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), () -> "no `" + part + "` in:\n" + text);
    }
  }

  private GradleRunner runner(String... arguments) {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.add("-Dmaven.repo.local=" + System.getProperty("repository"));
    return GradleRunner.create().withProjectDir(folder.toFile()).withArguments(all);
  }
}
