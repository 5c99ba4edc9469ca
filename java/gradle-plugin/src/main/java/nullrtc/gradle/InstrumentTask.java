package nullrtc.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.DuplicatesStrategy;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SkipWhenEmpty;
import org.gradle.api.tasks.TaskAction;
import org.gradle.process.ExecOperations;

/** Copies the compiler's output and instruments the copy. Public for Gradle: builds use {@link NullrtcExtension}. */
@CacheableTask
public abstract class InstrumentTask extends DefaultTask {
  /** For Gradle. */
  public InstrumentTask() {}

  @TaskAction
  void instrument() {
    Binary binary = binary().orElseThrow(this::missingBinary);
    File classes = getCheckedClasses().get().getAsFile();
    getFiles().delete(spec -> spec.delete(classes, getLibraries()));
    // One folder for the classes of all languages. As on a class path, the first of a name wins.
    getFiles().copy(spec -> spec.from(getCompiledClasses()).into(classes)
        .setDuplicatesStrategy(DuplicatesStrategy.EXCLUDE));

    // A project without classes has no folder for them, which deserves no warning.
    String classpath = getClasspath().filter(File::exists).getAsPath();
    List<String> arguments = withOptions("instrument", classes.getPath(), "--classpath=" + classpath);
    binary.run(arguments).orThrow().messages().lines().forEach(getLogger()::lifecycle);

    if (getResolvedOptions().contains("\"nullrtc/runtime/")) {
      File library = getLibraries().file(getLibraryName()).get().getAsFile();
      binary.run(List.of("runtime", "--output", library.getPath())).orThrow();
    }
  }

  /**
   * The plan of an empty folder: a digest of the options, and what a check calls. So nullrtc alone reads the
   * configuration and the files that it names, and their paths stay out of the cache key. A failure gives an empty
   * text, with which the task runs and says what is wrong.
   */
  @Input
  protected String getResolvedOptions() {
    File empty = new File(getTemporaryDir(), "empty");
    empty.mkdirs();
    List<String> arguments = withOptions("plan", empty.getPath(), "--classpath=", "--dump=json");
    return binary().map(binary -> binary.run(arguments).output()).orElse("");
  }

  private List<String> withOptions(String... command) {
    List<String> arguments = new ArrayList<>(List.of(command));
    Optional.ofNullable(getConfig().getAsFile().getOrNull())
        .or(() -> getDefaultConfigs().getFiles().stream().filter(File::exists).findFirst())
        .ifPresent(config -> arguments.add("--config=" + config));
    arguments.addAll(getOptions().get());
    return arguments;
  }

  private Optional<Binary> binary() {
    File workingFolder = getWorkingFolder().get().getAsFile();
    File argumentFile = new File(getTemporaryDir(), "arguments.txt");
    return getBinaryFile().stream().findFirst().map(file -> new Binary(getExec(), file, workingFolder, argumentFile));
  }

  /** None if it is missing: the action explains that better than Gradle's validation would. */
  @InputFiles
  @PathSensitive(PathSensitivity.NONE)
  protected List<File> getBinaryFile() {
    List<File> candidates = getExecutable().isPresent()
        ? List.of(getExecutable().get().getAsFile())
        : Binary.candidatesOn(getSearchPath().get());
    return candidates.stream().filter(file -> file.isFile() && file.canExecute()).limit(1).toList();
  }

  private GradleException missingBinary() {
    return new GradleException(getExecutable().isPresent()
        ? "nullrtc.executable is " + getExecutable().get() + ", which is not an executable file."
        : "nullrtc is not on PATH. Install it, or name the binary: nullrtc { executable = file('...') }");
  }

  @InputFiles
  @SkipWhenEmpty
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.RELATIVE)
  protected abstract ConfigurableFileCollection getCompiledClasses();

  /** Not a {@code CompileClasspath}: Gradle's digest of an API leaves out annotations that nullrtc reads. */
  @Classpath
  protected abstract ConfigurableFileCollection getClasspath();

  @OutputDirectory
  protected abstract DirectoryProperty getCheckedClasses();

  /** Holds the run-time library in report mode, and else nothing. */
  @OutputDirectory
  protected abstract DirectoryProperty getLibraries();

  @Input
  protected abstract Property<String> getLibraryName();

  @Internal
  protected abstract RegularFileProperty getExecutable();

  @Internal
  protected abstract Property<String> getSearchPath();

  @Internal
  protected abstract RegularFileProperty getConfig();

  @Internal
  protected abstract ConfigurableFileCollection getDefaultConfigs();

  @Internal
  protected abstract ListProperty<String> getOptions();

  @Internal
  protected abstract DirectoryProperty getWorkingFolder();

  @Inject
  protected abstract ExecOperations getExec();

  @Inject
  protected abstract FileSystemOperations getFiles();
}
