package nullrtc.build;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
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
        run.classes.stream()
            .flatMap(folder -> packagesIn(folder).stream())
            .forEach(name -> arguments.add("--checked=" + (name.isEmpty() ? "*" : name + ".*")));
      }
    }
    List<String> jvmOptions = new ArrayList<>(Arrays.asList(
        binary.run(arguments).text(), "-Dnullrtc.roots=" + path(run.ownJars), "-Dnullrtc.tests=" + path(run.tests)));
    if (!run.learns) {
      // For a test that an IDE runs. Without a log, it prints what it meets.
      Binary.writeArguments(new File(run.workFolder, "jvm.args"), jvmOptions);
    }
    jvmOptions.add("-Dnullrtc.log=" + run.log);
    jvmOptions.add("-Dnullrtc.bundled=" + list(run, "bundled-packages.txt", bundledPackages(run)));
    jvmOptions.add(
        "-Dnullrtc.libraries=" + (run.checksAllLibraries ? "" : list(run, "used-packages.txt", usedPackages(run))));
    return jvmOptions;
  }

  private static File list(TestRun run, String name, Collection<String> packages) {
    return Folders.write(new File(run.log.getParentFile(), name), packages);
  }

  private List<String> usedPackages(TestRun run) {
    List<String> arguments = command("resolved");
    Stream.concat(run.classes.stream(), run.ownJars.stream())
        .filter(File::exists)
        .forEach(it -> arguments.add("--used-by=" + it));
    return values(resolve(arguments), "uses");
  }

  /** A jar with none of the build's packages is of a module that has not been compiled here, and is all its own. */
  private static Set<String> bundledPackages(TestRun run) {
    List<File> jars = run.ownJars.stream().filter(File::isFile).collect(toList());
    Set<String> own = new HashSet<>();
    Set<String> bundled = new TreeSet<>();
    if (!jars.isEmpty()) {
      run.allClasses.forEach(folder -> own.addAll(packagesIn(folder)));
    }
    jars.stream().map(Planner::packagesIn).filter(it -> !Collections.disjoint(it, own)).forEach(bundled::addAll);
    bundled.removeAll(own);
    return bundled;
  }

  private static Set<String> packagesIn(File folderOrJar) {
    return CodeDigest.classesIn(folderOrJar)
        .keySet()
        .stream()
        .filter(path -> !path.startsWith("META-INF/") && !path.equals("module-info.class"))
        .map(path -> path.substring(0, Math.max(0, path.lastIndexOf('/'))).replace('/', '.'))
        .collect(toCollection(TreeSet::new));
  }

  private List<String> resolve(List<String> arguments) {
    return Arrays.asList(binary.run(arguments).text().split("\r?\n"));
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
