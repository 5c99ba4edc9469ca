package nullrtc.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Inject;
import nullrtc.build.Planner;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.DuplicatesStrategy;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SkipWhenEmpty;
import org.gradle.api.tasks.TaskAction;

/** Copies the compiler's output and instruments the copy. Public for Gradle: builds use {@link NullrtcExtension}. */
@CacheableTask
public abstract class InstrumentTask extends DefaultTask {
  /** For Gradle. */
  public InstrumentTask() {}

  @TaskAction
  void instrument() {
    Planner planner = getTool().get().planner();
    File classes = getCheckedClasses().get().getAsFile();
    getFiles().delete(spec -> spec.delete(classes, getLibraries()));
    // One folder for the classes of all languages. As on a class path, the first of a name wins.
    getFiles().copy(
        spec -> spec.from(getCompiledClasses()).into(classes).setDuplicatesStrategy(DuplicatesStrategy.EXCLUDE));
    if (planner.reports()) {
      List<String> arguments = new ArrayList<>(
          List.of("runtime", "--output=" + getLibraries().file(getLibraryName()).get()));
      Stream.of(new File(classes, "module-info.class"))
          .filter(File::exists)
          .forEach(it -> arguments.add("--required-by=" + it));
      getTool().get().binary().run(arguments);
    }
    planner.instrument(classes, classes, getClasspath().getFiles(), getGeneratedSources().getFiles())
        .forEach(getLogger()::lifecycle);
  }

  @Nested
  protected abstract Property<Tool> getTool();

  @InputFiles
  @SkipWhenEmpty
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.RELATIVE)
  protected abstract ConfigurableFileCollection getCompiledClasses();

  /** Not a {@code CompileClasspath}: Gradle's digest of an API leaves out annotations that nullrtc reads. */
  @Classpath
  protected abstract ConfigurableFileCollection getClasspath();

  @Internal
  protected abstract ConfigurableFileCollection getGeneratedSources();

  @OutputDirectory
  protected abstract DirectoryProperty getCheckedClasses();

  /** Holds the run-time library in report mode, and else nothing. */
  @OutputDirectory
  protected abstract DirectoryProperty getLibraries();

  @Input
  protected abstract Property<String> getLibraryName();

  @Inject
  protected abstract FileSystemOperations getFiles();
}
