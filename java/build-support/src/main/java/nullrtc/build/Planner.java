package nullrtc.build;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The commands that take planning options: a module's own, and what the build adds to them. */
public final class Planner {
  private final Binary binary;
  private final List<String> options = new ArrayList<>();
  private final List<String> resolved;

  /** {@code config} may be null. */
  public Planner(Binary binary, File config, List<String> options) {
    this.binary = binary;
    if (config != null) {
      this.options.add("--config=" + config);
    }
    this.options.addAll(options);
    resolved = resolve(command("resolved"));
  }

  /** It changes with the options and with the files that they name, but not with their paths. */
  public String digest() {
    return values("digest").get(0);
  }

  /** Whether instrumented classes need the run-time library. */
  public boolean reports() {
    return values("reports").contains("true");
  }

  /** Returns the summary and the warnings. */
  public List<String> instrument(File input, File output, Collection<File> classpath, Collection<File> generated) {
    List<String> arguments = command("instrument", input.getPath(), "--output=" + output);
    // A flag replaces the configuration's key, so its entries are given again.
    Stream<String> entries = classpath.stream().filter(File::exists).map(File::getPath);
    arguments.add(
        "--classpath=" + Stream.concat(values("classpath").stream(), entries).collect(joining(File.pathSeparator)));
    addGenerated(arguments, generated);
    return binary.run(arguments).messages;
  }

  /** The options for a JVM that runs tests and logs what they meet. */
  public List<String> jvmOptions(TestRun run) {
    List<String> arguments = command("agent", "--on-violation=report", "--when=always");
    addGenerated(arguments, run.generated);
    if (run.learns) {
      arguments.add("--learn");
      if (values("checked").isEmpty()) {
        run.classes.forEach(folder -> arguments.addAll(checkingAllOf(folder.toPath())));
      }
    }
    return Arrays.asList(binary.run(arguments).text(), "-Dnullrtc.log=" + run.log,
        "-Dnullrtc.roots=" + path(run.ownJars), "-Dnullrtc.tests=" + path(run.tests),
        "-Dnullrtc.libraries=" + (run.checksAllLibraries ? "" : listUsedPackages(run)));
  }

  private Path listUsedPackages(TestRun run) {
    List<String> arguments = command("resolved");
    Stream.concat(run.classes.stream(), run.ownJars.stream())
        .filter(File::exists)
        .forEach(it -> arguments.add("--used-by=" + it));
    try {
      Path folder = Files.createDirectories(run.log.toPath().getParent());
      return Files.write(folder.resolve("used-packages.txt"), values(resolve(arguments), "uses"));
    } catch (IOException e) {
      throw new Failure("cannot write beside " + run.log + ": " + e);
    }
  }

  private List<String> resolve(List<String> arguments) {
    return Arrays.asList(binary.run(arguments).text().split("\r?\n"));
  }

  private static List<String> checkingAllOf(Path classes) {
    try (Stream<Path> files = Files.isDirectory(classes) ? Files.walk(classes) : Stream.empty()) {
      return files.filter(file -> file.toString().endsWith(".class"))
          .map(file -> classes.relativize(file.getParent()).toString().replace(File.separatorChar, '.'))
          .filter(name -> !name.startsWith("META-INF"))
          .map(name -> "--checked=" + (name.isEmpty() ? "*" : name + ".*"))
          .distinct()
          .sorted()
          .collect(toList());
    } catch (IOException e) {
      throw new Failure("cannot list " + classes + ": " + e);
    }
  }

  private void addGenerated(List<String> arguments, Collection<File> generated) {
    Stream.concat(values("generated").stream(), generated.stream().map(File::getPath))
        .forEach(folder -> arguments.add("--generated=" + folder));
  }

  private List<String> command(String... words) {
    // Of two flags the later wins, and those of the build must.
    List<String> arguments = new ArrayList<>(Arrays.asList(words));
    arguments.addAll(1, options);
    return arguments;
  }

  private List<String> values(String key) {
    return values(resolved, key);
  }

  private static List<String> values(List<String> lines, String key) {
    return lines.stream()
        .filter(line -> line.startsWith(key + " "))
        .map(line -> line.substring(key.length() + 1))
        .collect(toList());
  }

  private static String path(Collection<File> entries) {
    return entries.stream().map(File::getPath).collect(joining(File.pathSeparator));
  }
}
