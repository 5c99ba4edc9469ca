package nullrtc.gradle;

import java.io.File;
import nullrtc.build.Logs;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** A task that reads the logs of the tests. Public for Gradle: builds use {@link NullrtcExtension}. */
@UntrackedTask(because = "what it prints is its result")
public abstract class LogTask extends DefaultTask {
  /** For Gradle. */
  public LogTask() {}

  @TaskAction
  void run() {
    Logs logs = new Logs(
        getTool().get().binary(), getLogs().getFiles(), getSources().getFiles(), getLogger()::lifecycle);
    if (logs.areAbsent()) {
      setDidWork(false);
    } else {
      run(logs, getBaseline().get().getAsFile());
    }
  }

  abstract void run(Logs logs, File baseline);

  @Internal
  protected abstract Property<Tool> getTool();

  @Internal
  protected abstract ConfigurableFileCollection getLogs();

  @Internal
  protected abstract ConfigurableFileCollection getSources();

  @Internal
  protected abstract RegularFileProperty getBaseline();

  /** {@code nullrtcReport}. */
  @UntrackedTask(because = "what it prints is its result")
  public abstract static class Report extends LogTask {
    /** For Gradle. */
    public Report() {}

    @Override
    void run(Logs logs, File baseline) {
      logs.report(baseline, getFolder().get().getAsFile());
    }

    @Internal
    protected abstract DirectoryProperty getFolder();
  }

  /** {@code nullrtcCheck}. */
  @UntrackedTask(because = "it has no output")
  public abstract static class Check extends LogTask {
    /** For Gradle. */
    public Check() {}

    @Override
    void run(Logs logs, File baseline) {
      logs.check(baseline, getRequireChecks().get(), "gradle nullrtcBaseline");
    }

    @Internal
    protected abstract Property<Boolean> getRequireChecks();
  }

  /** {@code nullrtcBaseline}. */
  @UntrackedTask(because = "it writes a file that people edit")
  public abstract static class Baseline extends LogTask {
    /** For Gradle. */
    public Baseline() {}

    @Override
    void run(Logs logs, File baseline) {
      logs.writeBaseline(baseline);
    }
  }

  /** {@code nullrtcAnnotate}. */
  @UntrackedTask(because = "it may change the sources")
  public abstract static class Annotate extends LogTask {
    /** For Gradle. */
    public Annotate() {}

    @Override
    void run(Logs logs, File baseline) {
      logs.annotate(getPatch().get().getAsFile(), getWrite().getOrElse(false), getMark().getOrElse(false));
    }

    @Internal
    @Option(option = "write", description = "Changes the sources, and writes no patch.")
    public abstract Property<Boolean> getWrite();

    @Internal
    @Option(option = "mark", description = "Puts @NullMarked on the packages too.")
    public abstract Property<Boolean> getMark();

    @Internal
    protected abstract RegularFileProperty getPatch();
  }
}
