package nullrtc.maven;

import java.io.File;
import java.util.HashSet;
import java.util.Set;
import nullrtc.build.BuildModule;
import nullrtc.build.CodeDigest;
import nullrtc.build.RunRecord;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.project.MavenProject;

/** What one run of Maven has done with a module so far. */
final class ModuleState {
  /** The first of the plugin's goals that ran in it. */
  final BaseMojo goal;
  /** Null unless {@code prepare-agent} has run. */
  PrepareAgentMojo agent;
  /** The names of the runs of tests that have begun. */
  final Set<String> runs = new HashSet<>();

  private final Outcomes outcomes;
  private TestGoal running;
  private RunRecord run;

  ModuleState(BaseMojo goal) {
    this.goal = goal;
    outcomes = new Outcomes(goal.session);
  }

  void beforeGoal(ExecutionEvent event) {
    TestGoal tests = agent == null ? null : TestGoal.of(event);
    if (tests == null || agent.learn && tests.isSkipped()) {
      return;
    }
    if (agent.learn) {
      tests.addJvmOptions(agent.jvmOptions(event.getProject(), BaseMojo.learntLog(event.getProject())));
      return;
    }
    File folder = Runs.folder(event.getProject(), tests.name());
    String code = CodeDigest.of(new Reactor(event.getSession(), event.getProject()).code());
    run = RunRecord.begin(folder, code, tests.filter());
    running = tests;
    runs.add(tests.name());
    // What was judged so far lacks this run.
    outcomes.setUnjudged(goal.project);
    if (!tests.isSkipped()) {
      tests.addJvmOptions(agent.jvmOptions(event.getProject(), RunRecord.logIn(folder)));
    }
  }

  void afterGoal(ExecutionEvent event) {
    if (running != null) {
      TestResults results = running.results();
      boolean hasBrokenOff = results.failed == 0 && (event.getException() != null || results.isFailure);
      if (!hasBrokenOff) {
        run.end(results.tests, results.skipped, results.failed);
      }
      running = null;
    }
  }

  /** For a build that stops before the goal {@code check}, as {@code mvn test} and a failing test do. */
  void reportIfTested(MavenProject project) {
    if (outcomes.descriptionOf(project) == null && !runs.isEmpty()) {
      BuildModule module = goal.module(project);
      new Runs(goal.session, project, this).addThoseOfThisBuild(module);
      report(goal, module);
      if (goal.failure().exists()) {
        goal.getLog().info("That verdict fails only a build that gets as far as nullrtc:check, such as mvn verify");
      }
    }
  }

  void report(BaseMojo by, BuildModule module) {
    outcomes.setJudged(goal.project, module.describe(), module.hasLogs());
    by.reports().report(module, by.own(""), by.failure());
  }
}
