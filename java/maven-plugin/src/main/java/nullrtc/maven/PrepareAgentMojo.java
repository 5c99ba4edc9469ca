package nullrtc.maven;

import nullrtc.build.Logs;
import nullrtc.build.Planner;
import nullrtc.build.TestRun;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Has Surefire and Failsafe run the tests under the agent, which logs each null and changes no test's result. */
@Mojo(name = "prepare-agent", defaultPhase = LifecyclePhase.INITIALIZE, threadSafe = true)
public final class PrepareAgentMojo extends BaseMojo {
  /** Whether the agent logs every null, for the goal annotate. That goal sets this itself. */
  @Parameter
  private boolean learn;

  /** Whether every library gets checks, and not only the packages that the build's own classes use. */
  @Parameter(property = "nullrtc.allLibraries", defaultValue = "false")
  private boolean allLibraries;

  /** For Maven. */
  public PrepareAgentMojo() {}

  @Override
  void run() {
    Planner planner = planner();
    Logs.delete(log(learn));
    // For a POM that has `@{argLine}` in the expectation that a plugin sets it.
    project.getProperties().putIfAbsent("argLine", "");
    TestInterceptor.register(session, project, () -> {
      TestRun run = new Reactor(session, project).testRun(log(learn), learn);
      run.checksAllLibraries = allLibraries;
      return planner.jvmOptions(run);
    });
  }
}
