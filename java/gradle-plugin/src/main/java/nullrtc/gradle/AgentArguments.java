package nullrtc.gradle;

import java.io.File;
import nullrtc.build.Logs;
import nullrtc.build.TestRun;
import org.gradle.api.Action;
import org.gradle.api.Task;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.process.CommandLineArgumentProvider;

/** The JVM options of a test task. Its log is an output, so it comes back from the build cache. Public for Gradle. */
public abstract class AgentArguments implements CommandLineArgumentProvider {
  static final String LOG = "violations.jsonl";

  /** For Gradle. */
  public AgentArguments() {}

  @Override
  public Iterable<String> asArguments() {
    TestRun run = new TestRun(log(), getLearns().get());
    run.checksAllLibraries = getAllLibraries().get();
    run.classes.addAll(getClasses().getFiles());
    run.tests.addAll(getTestClasses().getFiles());
    run.generated.addAll(getGeneratedSources().getFiles());
    for (File jar : getOwnJars()) {
      (jar.getName().endsWith("-test-fixtures.jar") ? run.tests : run.ownJars).add(jar);
      run.generated.add(Layout.generatedSourcesBeside(jar));
    }
    return getTool().get().planner().jvmOptions(run);
  }

  private File log() {
    return getLogFolder().file(LOG).get().getAsFile();
  }

  /** A class and no lambda, since Gradle must know it again in the next build. */
  static final class DeleteOldLog implements Action<Task> {
    private final Provider<Directory> folder;

    DeleteOldLog(Provider<Directory> folder) {
      this.folder = folder;
    }

    @Override
    public void execute(Task task) {
      Logs.delete(folder.get().file(LOG).getAsFile());
    }
  }

  @Nested
  protected abstract Property<Tool> getTool();

  @Input
  protected abstract Property<Boolean> getLearns();

  @Input
  protected abstract Property<Boolean> getAllLibraries();

  @OutputDirectory
  protected abstract DirectoryProperty getLogFolder();

  @Internal
  protected abstract ConfigurableFileCollection getClasses();

  @Internal
  protected abstract ConfigurableFileCollection getTestClasses();

  @Internal
  protected abstract ConfigurableFileCollection getOwnJars();

  @Internal
  protected abstract ConfigurableFileCollection getGeneratedSources();
}
