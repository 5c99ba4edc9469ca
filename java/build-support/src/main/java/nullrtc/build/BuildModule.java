package nullrtc.build;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A Maven module or Gradle project, once its tests have run. */
public final class BuildModule {
  /** In a module's folder. */
  public static final String BASELINE = "nullrtc-baseline.txt";

  /** Why some of its tests are missing from its logs. */
  public final List<String> gaps = new ArrayList<>();
  /** Its sources. */
  public SourceRoots sources;
  /** The findings that are known. The file need not exist. */
  public File baseline;
  /** Its {@code nullrtc.toml}, or null. */
  public File config;
  /** The Git revision since which findings are listed, or null for all. */
  public String since;
  /** Whether it fails if tests ran and no check was in force. */
  public boolean requiresChecks;
  /** The command that writes the baseline. */
  public String acceptedWith;
  /** Whether other modules lie below it. */
  public boolean isParent;
  /** Whether it is the whole build. */
  public boolean isAlone;

  final List<File> logs = new ArrayList<>();
  boolean hasUnwatchedTests;

  private final String name;
  final File folder;
  private final File workFolder;

  /** {@code workFolder} is nullrtc's own, in the module's output. */
  public BuildModule(String name, File folder, File workFolder) {
    this.name = name;
    this.folder = folder;
    this.workFolder = workFolder;
  }

  /** Whether any test ran under the agent. */
  public boolean hasLogs() {
    return !logs.isEmpty();
  }

  /** Writes the options that {@code nullrtc build-report} reads for it, and returns their file. */
  public File describe() {
    File file = baseline.toPath().toAbsolutePath().normalize().toFile();
    List<String> options =
        new ArrayList<>(Arrays.asList("--name=" + name, "--baseline=" + file, "--accept-with=" + acceptedWith));
    logs.forEach(log -> options.add("--log=" + log));
    gaps.forEach(gap -> options.add("--gap=" + gap));
    options.addAll(sources.options());
    if (config != null) {
      options.add("--config=" + config);
    }
    if (since != null) {
      options.add("--since=" + since);
    }
    if (requiresChecks) {
      options.add("--require-checks");
    }
    if (!isParent && folder.equals(file.getParentFile())) {
      options.add("--owns-baseline");
    }
    return Binary.writeArguments(new File(workFolder, "module.args"), options);
  }
}
