package nullrtc.build;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** The commands that read the logs of a module's tests. */
public final class Logs {
  /** In a module's folder. */
  public static final String BASELINE = "nullrtc-baseline.txt";

  private final Binary binary;
  private final List<File> logs;
  private final Collection<File> sources;
  private final Consumer<String> console;

  /** Files that do not exist are passed over. {@code console} takes what the user should read, a line at a time. */
  public Logs(Binary binary, Collection<File> logs, Collection<File> sources, Consumer<String> console) {
    this.binary = binary;
    this.logs = logs.stream().filter(File::isFile).sorted().collect(toList());
    this.sources = sources.stream().filter(File::isDirectory).collect(toList());
    this.console = console;
  }

  /** Removes a log, and the agent's files beside it. */
  public static void delete(File log) {
    try {
      Files.deleteIfExists(log.toPath());
      Files.deleteIfExists(new File(log + ".classes").toPath());
      Files.deleteIfExists(new File(log + ".lost").toPath());
    } catch (IOException e) {
      throw new Failure("cannot remove the old log: " + e);
    }
  }

  /** True if no test ran under the agent. */
  public boolean areAbsent() {
    return logs.isEmpty();
  }

  /** Prints the findings, and writes them to {@code folder} as HTML, SARIF and Markdown. */
  public void report(File baseline, File folder) {
    print(binary.run(withSources(reporting(baseline))));
    binary.run(withSources(reporting(baseline, "--format=sarif", "--output=" + new File(folder, "nullrtc.sarif"))));
    binary.run(reporting(baseline, "--format=markdown", "--output=" + new File(folder, "nullrtc.md")));
    binary.run(withSources(reporting(baseline, "--format=html", "--output=" + new File(folder, "html"))));
    console.accept("The report is " + new File(folder, "html/index.html").toPath().toUri());
  }

  /** Fails on a new finding that {@code main} owns. {@code howToAccept} is the command that writes the baseline. */
  public void check(File baseline, boolean requiresChecks, String howToAccept) {
    Binary.Result result;
    try {
      result = binary.run(requiresChecks ? reporting(baseline, "--require-checks") : reporting(baseline));
    } catch (Failure e) {
      boolean lacksChecks = e.getMessage().contains("nullrtc::report::no_checks");
      throw !lacksChecks ? e
                         : new Failure("nullrtc: the tests ran, but no check was in force in the build's own classes.\n"
                               + "Put @NullMarked on a package, or checked = [\"com.acme.**\"] into nullrtc.toml. "
                               + "For a module that has no checked code yet, set requireChecks to false.");
    }
    if (result.status != 0) {
      List<String> lines = new ArrayList<>(Arrays.asList(result.text().split("\r?\n")));
      String headline = lines.remove(lines.size() - 1);
      // The first finding, since a build tool's summary is all that some people read.
      List<String> first = lines.stream()
                               .filter(line -> line.startsWith("nullrtc[") || line.startsWith("  "))
                               .limit(2)
                               .collect(toList());
      throw new Failure("nullrtc: " + headline + ". The first:\n" + String.join("\n", first)
          + "\nMend them, or accept them for now with: " + howToAccept);
    }
  }

  /** Writes every finding that {@code main} owns to {@code baseline}. */
  public void writeBaseline(File baseline) {
    if (!baseline.exists() && binary.run(reporting(baseline)).status == 0) {
      console.accept("There is nothing for a baseline");
      return;
    }
    binary.run(command("report", "--fail-on=main", "--write-baseline=" + baseline));
    console.accept("Wrote " + baseline + ", which belongs in version control");
  }

  /** Writes the patch to {@code patch} or, if it {@code writes}, changes the sources. */
  public void annotate(File patch, boolean writes, boolean marks) {
    List<String> arguments = withSources(command("annotate"));
    arguments.addAll(marks ? Collections.singleton("--mark") : Collections.emptySet());
    arguments.addAll(writes ? Collections.singleton("--write") : Collections.emptySet());
    Binary.Result result = binary.run(arguments);
    try {
      Files.deleteIfExists(patch.toPath());
      if (writes || result.output.length == 0) {
        print(result);
      } else {
        Files.write(Files.createDirectories(patch.toPath().getParent()).resolve(patch.getName()), result.output);
        result.messages.forEach(console);
        console.accept("Read the patch, and then run: git apply \"" + patch + '"');
      }
    } catch (IOException e) {
      throw new Failure("cannot write " + patch + ": " + e);
    }
  }

  private void print(Binary.Result result) {
    if (result.output.length > 0) {
      Arrays.asList(result.text().split("\r?\n")).forEach(console);
    }
    result.messages.forEach(console);
  }

  private List<String> reporting(File baseline, String... options) {
    List<String> arguments = command("report", options);
    arguments.add("--fail-on=main");
    if (baseline.exists()) {
      arguments.add("--baseline=" + baseline);
    }
    return arguments;
  }

  private List<String> withSources(List<String> arguments) {
    sources.forEach(folder -> arguments.add("--sources=" + folder));
    return arguments;
  }

  private List<String> command(String name, String... options) {
    List<String> arguments = new ArrayList<>(Collections.singleton(name));
    logs.forEach(log -> arguments.add(log.getPath()));
    arguments.addAll(Arrays.asList(options));
    return arguments;
  }
}
