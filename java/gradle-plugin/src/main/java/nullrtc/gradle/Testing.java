package nullrtc.gradle;

import java.util.List;
import java.util.concurrent.Callable;
import nullrtc.build.Failure;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskCollection;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.testing.Test;

/** Puts the agent into every test task, and registers the tasks that read its logs. */
record Testing(Project project, Layout layout, NullrtcExtension extension, Tool tool, Provider<WholeBuild> wholeBuild) {
  private static final String ANNOTATE = "nullrtcAnnotate";

  /** The tests are the build's own, with all their settings, so the command line must tell whether they learn. */
  static boolean learns(Project project) {
    return project.getGradle().getStartParameter().getTaskNames().stream().anyMatch(name -> name.endsWith(ANNOTATE));
  }

  void connect() {
    TaskProvider<LogTask.Report> report =
        register("nullrtcReport", LogTask.Report.class, "Reports the nulls that the tests met.");
    TaskProvider<LogTask.Check> check =
        register("nullrtcCheck", LogTask.Check.class, "Fails on a null that the baseline does not hold.");
    TaskProvider<LogTask.Baseline> baseline =
        register("nullrtcBaseline", LogTask.Baseline.class, "Accepts the nulls that the tests meet.");
    TaskProvider<LogTask.Annotate> annotate =
        register(ANNOTATE, LogTask.Annotate.class, "Proposes @Nullable where the tests meet null.");
    report.configure(task -> {
      task.getFolder().set(project.getLayout().getBuildDirectory().dir(WholeBuild.REPORTS));
      task.getSources().from(layout.sources());
      task.mustRunAfter(baseline);
    });
    // Were the report a dependency too, Gradle would not run it after a failing test.
    check.configure(task -> task.dependsOn(JavaPlugin.TEST_TASK_NAME).mustRunAfter(report));
    baseline.configure(task -> task.dependsOn(tests()));
    annotate.configure(task -> {
      task.getSources().from((Callable<?>) () -> layout.main().getAllJava().getSrcDirs());
      task.dependsOn(JavaPlugin.TEST_TASK_NAME);
      boolean learns = learns(project);
      task.doFirst(unused -> {
        if (!learns) {
          throw new Failure("Write " + ANNOTATE + " out in full on the command line, so that the tests learn.");
        }
      });
    });
    if (!learns(project)) {
      project.getTasks().named("check", task -> task.dependsOn(check));
    }
    tests().configureEach(test -> {
      attachAgent(test);
      test.finalizedBy(learns(project) ? List.of() : List.of(report));
    });
  }

  private void attachAgent(Test test) {
    AgentArguments agent = project.getObjects().newInstance(AgentArguments.class);
    agent.getTool().set(tool);
    agent.getLearns().set(learns(project));
    agent.getAllLibraries().set(extension.getAllLibraries());
    agent.getLogFolder().set(logFolder(test.getName()));
    agent.getWorkFolder().set(layout.output(""));
    agent.getOutputsOfProjects().from((Callable<?>) () -> WholeBuild.outputs(project).values());
    agent.getClasses().from(layout.main().getOutput().getClassesDirs());
    agent.getTestClasses().from((Callable<?>) test::getTestClassesDirs);
    agent.getOwnJars().from((Callable<?>) () -> layout.ownJars(test.getName()));
    agent.getGeneratedSources().from(layout.generatedSources());
    test.getJvmArgumentProviders().add(agent);
    test.doFirst(new RecordRun());
  }

  private <T extends LogTask> TaskProvider<T> register(String name, Class<T> type, String description) {
    return project.getTasks().register(name, type, task -> {
      task.setGroup("verification");
      task.setDescription(description);
      task.getTool().set(tool);
      task.getBaseline().set(extension.getBaseline());
      task.getRequireChecks().set(extension.getRequireChecks());
      task.getSince().set(extension.getSince());
      task.getEncoding().set(layout.encoding());
      task.getWorkFolder().set(layout.output(""));
      task.getTests().set(project.provider(() -> tests().stream().map(AgentArguments::of).toList()));
      task.getPlanned().set(project.provider(
          () -> tests().stream().filter(project.getGradle().getTaskGraph()::hasTask).map(Test::getName).toList()));
      task.getWholeBuild().set(wholeBuild);
      task.usesService(wholeBuild);
      task.mustRunAfter(tests());
    });
  }

  private Provider<Directory> logFolder(String tests) {
    return layout.output((learns(project) ? "learnt/" : "logs/") + tests);
  }

  private TaskCollection<Test> tests() {
    return project.getTasks().withType(Test.class);
  }
}
