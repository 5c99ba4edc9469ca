package nullrtc.maven;

import java.io.File;
import java.util.stream.Stream;
import nullrtc.build.BuildModule;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Prints what the tests found, and writes the reports to target/nullrtc. */
@Mojo(name = "report", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public class ReportMojo extends BaseMojo {
  /** For Maven. */
  public ReportMojo() {}

  @Override
  final void run() {
    // The build must get as far as that goal, which can mend even a baseline that cannot be read.
    if (session.getGoals().stream().anyMatch(goal -> goal.contains("nullrtc") && goal.endsWith(":baseline"))) {
      return;
    }
    ModuleState state = Build.stateOf(this);
    BuildModule module = module(project);
    Runs runs = new Runs(session, project, state);
    boolean hasRun = runs.addAll(module);
    state.report(this, module);
    afterReport(state.agent == null && runs.hasTests() && (!hasRun || hasNewResults()));
  }

  /** {@code isUnwatched} if nothing tells what the module's tests do with this code. */
  void afterReport(boolean isUnwatched) {}

  private boolean hasNewResults() {
    long start = session.getStartTime().getTime();
    return Stream.of("surefire-reports", "failsafe-reports")
        .map(name -> new File(project.getBuild().getDirectory(), name))
        .map(folder -> folder.listFiles(file -> file.getName().startsWith("TEST-") && file.lastModified() >= start))
        .anyMatch(results -> results != null && results.length > 0);
  }
}
