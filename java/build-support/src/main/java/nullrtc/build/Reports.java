package nullrtc.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Has the binary judge what the tests met. Each method calls it once. */
public final class Reports {
  private static final String[] FILES = {"html", "nullrtc.md", "nullrtc.sarif", "result.json"};
  /** Modules may share a baseline. A literal is one object in the whole JVM, whichever loader has the plugin. */
  private static final String BASELINE_LOCK = "nullrtc.baselines";
  private static final String UNWATCHED = "nullrtc: the tests ran, but no check was in force, since they ran without "
      + "the agent.\nThey need a JVM of their own (in Maven, forkCount cannot be 0), and its options "
      + "must be left as the plugin sets them.";

  private final Binary binary;
  private final Consumer<String> console;

  /** {@code console} takes what the user should read, a line at a time. */
  public Reports(Binary binary, Consumer<String> console) {
    this.binary = binary;
    this.console = console;
  }

  /** Removes the reports in {@code folder}, and tells whether it had any. */
  public static boolean delete(File folder) {
    boolean hadAny = new File(folder, FILES[0]).exists();
    Arrays.stream(FILES).forEach(name -> Folders.delete(new File(folder, name)));
    return hadAny;
  }

  /** Fails if {@link #report} has left a message in {@code failure}. */
  public static void check(File failure) {
    try {
      if (failure.exists()) {
        throw new Failure(new String(Files.readAllBytes(failure.toPath()), UTF_8).trim());
      }
    } catch (IOException e) {
      throw new Failure("nullrtc: cannot read " + failure + ": " + e);
    }
  }

  /** Prints the findings, and writes the reports to {@code folder}. */
  public void report(BuildModule module, File folder, File failure) {
    delete(folder);
    Folders.delete(failure);
    if (module.hasLogs()) {
      run(of(module, "--output=" + folder, "--failure=" + failure));
      console.accept("The report is " + new File(folder, "html/index.html").toPath().toUri());
    } else {
      module.gaps.forEach(gap -> console.accept("No verdict from nullrtc: " + gap));
    }
    if (module.requiresChecks && module.hasUnwatchedTests) {
      Folders.write(failure, Collections.singleton(UNWATCHED));
    }
  }

  /** Puts every finding that {@code main} owns into the baseline. */
  public void accept(BuildModule module) {
    synchronized (BASELINE_LOCK) {
      run(of(module, "--accept"));
    }
  }

  /**
   * Writes one report for all modules.
   *
   * @param described what {@link BuildModule#describe} returned for each that got as far as its tests
   * @param absent the names of the others
   * @param prunes whether all of them have just written their baselines
   */
  public void reportBuild(
      Collection<File> described, Collection<String> absent, File root, File folder, boolean prunes) {
    delete(folder);
    List<String> arguments = new ArrayList<>(Arrays.asList("build-report", "--root=" + root, "--output=" + folder));
    described.forEach(file -> arguments.add(file.getPath()));
    absent.forEach(name -> arguments.add("--absent=" + name));
    if (prunes) {
      arguments.add("--prune");
    }
    console.accept("nullrtc, for the whole build:");
    run(arguments);
    console.accept("The report is " + new File(folder, "html/index.html").toPath().toUri());
  }

  private static List<String> of(BuildModule module, String... options) {
    List<String> arguments = new ArrayList<>(Arrays.asList("build-report", module.describe().getPath()));
    arguments.addAll(Arrays.asList(options));
    if (module.isAlone) {
      arguments.add("--root=" + module.folder);
    }
    return arguments;
  }

  private void run(List<String> arguments) {
    binary.run(arguments).printTo(console);
  }
}
