package nullrtc.maven;

import nullrtc.build.BuildModule;
import org.apache.maven.plugins.annotations.Mojo;

/** Writes what the last run of the tests found in the build's own code to the baseline, so that it fails no build. */
@Mojo(name = "baseline", threadSafe = true)
public final class BaselineMojo extends BaseMojo {
  /** For Maven. */
  public BaselineMojo() {}

  @Override
  void run() {
    ModuleState state = Build.stateOf(this);
    BuildModule module = module(project);
    Runs runs = new Runs(session, project, state);
    runs.addAll(module);
    if (module.hasLogs()) {
      reports().accept(module);
    } else if (runs.hasTests()) {
      getLog().warn("No test has run under the agent with this code, so the baseline stays as it is. Run: "
          + module.acceptedWith);
    }
    new Outcomes(session).setAccepted(project);
    state.report(this, module);
  }
}
