package nullrtc.maven;

import java.io.File;
import java.util.List;
import nullrtc.build.Planner;
import nullrtc.build.RunRecord;
import nullrtc.build.TestRun;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Has Surefire and Failsafe run the tests under the agent, which logs each null and changes no test's result. */
@Mojo(name = "prepare-agent", defaultPhase = LifecyclePhase.INITIALIZE, threadSafe = true)
public final class PrepareAgentMojo extends BaseMojo {
  /** Whether the agent logs every null, for the goal annotate. That goal sets this itself. */
  @Parameter
  boolean learn;

  /** Whether every library gets checks, and not only the packages that the build's own classes use. */
  @Parameter(property = "nullrtc.allLibraries", defaultValue = "false")
  private boolean allLibraries;

  private Planner planner;

  /** For Maven. */
  public PrepareAgentMojo() {}

  /** For a POM that has {@code @{argLine}} in the expectation that a plugin sets it. */
  @Override
  void evenIfSkipped() {
    project.getProperties().putIfAbsent("argLine", "");
  }

  /** It leaves the logs of the tests alone, since a forked lifecycle runs it again after them. */
  @Override
  void run() {
    planner = planner();
    if (learn) {
      RunRecord.deleteLog(learntLog(project));
    }
    Build.stateOf(this).agent = this;
  }

  List<String> jvmOptions(MavenProject tested, File log) {
    TestRun run = new Reactor(session, tested).testRun(own(""), log, learn);
    run.checksAllLibraries = allLibraries;
    return planner.jvmOptions(run);
  }
}
