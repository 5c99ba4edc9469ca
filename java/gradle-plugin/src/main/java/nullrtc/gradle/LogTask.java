package nullrtc.gradle;

import java.io.File;
import java.util.List;
import nullrtc.build.Annotator;
import nullrtc.build.BuildModule;
import nullrtc.build.Reports;
import nullrtc.build.RunRecord;
import nullrtc.build.SourceRoots;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.SetProperty;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** A task that reads the logs of the tests. Public for Gradle: builds use {@link NullrtcExtension}. */
@UntrackedTask(because = "what it prints is its result")
public abstract class LogTask extends DefaultTask {
  private final File projectFolder = getProject().getProjectDir();
  private final String projectPath = getProject().getPath();
  private final String projectName = projectPath.equals(":") ? getProject().getName() : projectPath;
  private final boolean isParent = !getProject().getChildProjects().isEmpty();

  /** For Gradle. */
  public LogTask() {}

  /** If this build runs tests, its verdict does not depend on what an earlier one ran. */
  final BuildModule module() {
    BuildModule module = new BuildModule(projectName, projectFolder, getWorkFolder().get().getAsFile());
    module.sources = sourceRoots();
    module.baseline = getBaseline().get().getAsFile();
    module.config = getTool().get().config();
    module.since = getSince().getOrNull();
    module.requiresChecks = getRequireChecks().get();
    module.acceptedWith = "gradle nullrtcBaseline";
    module.isParent = isParent;
    module.isAlone = !isParent && projectPath.equals(":");
    for (AgentArguments tests : getTests().get()) {
      RunRecord run = RunRecord.read(tests.folder());
      if (counts(tests) && run.isOf(tests.codeDigest())) {
        run.addTo(module);
      } else if (!tests.getTestClasses().getAsFileTree().isEmpty() || !counts(tests)) {
        module.gaps.add(tests.folder().getName() + " did not run");
      }
    }
    return module;
  }

  final boolean counts(AgentArguments tests) {
    return getPlanned().get().isEmpty() || getPlanned().get().contains(tests.folder().getName());
  }

  final SourceRoots sourceRoots() {
    return new SourceRoots(getSources().getFiles(), getEncoding().getOrNull());
  }

  final Reports reports() {
    return new Reports(getTool().get().binary(), getLogger()::lifecycle);
  }

  final File failure() {
    return getWorkFolder().file("failure.txt").get().getAsFile();
  }

  final void tell(WholeBuild.Fact fact, File file) {
    WholeBuild.tell(getWholeBuild().get(), fact, projectPath, file);
  }

  @Internal
  protected abstract Property<Tool> getTool();

  /** One for each of the project's test tasks. */
  @Internal
  protected abstract ListProperty<AgentArguments> getTests();

  /** The names of those that this build runs. */
  @Internal
  protected abstract SetProperty<String> getPlanned();

  @Internal
  protected abstract ConfigurableFileCollection getSources();

  @Internal
  protected abstract Property<String> getSince();

  @Internal
  protected abstract Property<String> getEncoding();

  @Internal
  protected abstract RegularFileProperty getBaseline();

  @Internal
  protected abstract Property<Boolean> getRequireChecks();

  @Internal
  protected abstract DirectoryProperty getWorkFolder();

  @Internal
  protected abstract Property<Object> getWholeBuild();

  /** {@code nullrtcReport}. */
  @UntrackedTask(because = "what it prints is its result")
  public abstract static class Report extends LogTask {
    /** For Gradle. */
    public Report() {}

    @TaskAction
    void run() {
      BuildModule module = module();
      tell(WholeBuild.Fact.JUDGED, module.describe());
      if (module.hasLogs()) {
        tell(WholeBuild.Fact.HAS_LOGS, getTool().get().executable());
      }
      reports().report(module, getFolder().get().getAsFile(), failure());
    }

    @Internal
    protected abstract DirectoryProperty getFolder();
  }

  /** {@code nullrtcCheck}. */
  @UntrackedTask(because = "it has no output")
  public abstract static class Check extends LogTask {
    /** For Gradle. */
    public Check() {}

    /** A build that leaves out the tests has no verdict. */
    @TaskAction
    void run() {
      if (!getPlanned().get().isEmpty()) {
        Reports.check(failure());
      }
    }
  }

  /** {@code nullrtcBaseline}. */
  @UntrackedTask(because = "it writes a file that people edit")
  public abstract static class Baseline extends LogTask {
    /** For Gradle. */
    public Baseline() {}

    @TaskAction
    void run() {
      BuildModule module = module();
      if (module.hasLogs()) {
        reports().accept(module);
      }
      tell(WholeBuild.Fact.ACCEPTED, module.baseline);
    }
  }

  /** {@code nullrtcAnnotate}. */
  @UntrackedTask(because = "it may change the sources")
  public abstract static class Annotate extends LogTask {
    /** For Gradle. */
    public Annotate() {}

    @TaskAction
    void run() {
      List<File> logs = getTests().get().stream().filter(this::counts).map(it -> RunRecord.logIn(it.folder())).toList();
      File patch = getWorkFolder().file("nullable.patch").get().getAsFile();
      new Annotator(getTool().get().binary(), logs, sourceRoots().options(), getLogger()::lifecycle)
          .annotate(patch, getWrite().getOrElse(false), getMark().getOrElse(false));
    }

    @Internal
    @Option(option = "write", description = "Changes the sources, and writes no patch.")
    public abstract Property<Boolean> getWrite();

    @Internal
    @Option(option = "mark", description = "Puts @NullMarked on the packages too.")
    public abstract Property<Boolean> getMark();
  }
}
