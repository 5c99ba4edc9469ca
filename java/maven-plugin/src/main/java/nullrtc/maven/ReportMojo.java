package nullrtc.maven;

import nullrtc.build.Logs;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Prints what the tests found, and writes the reports to target/nullrtc. */
@Mojo(name = "report", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public class ReportMojo extends BaseMojo {
  /** For Maven. */
  public ReportMojo() {}

  @Override
  final void run() {
    Logs logs = logs(false, new Reactor(session, project).sources());
    if (logs.areAbsent()) {
      withoutLog();
      return;
    }
    // A POM may name both this goal and `check`.
    if (getPluginContext().get(ReportMojo.class.getName()) == null) {
      markAsReported();
      logs.report(baseline, own(""));
    }
    afterReport(logs);
  }

  void withoutLog() {
    getLog().info("No test ran under the agent");
  }

  void afterReport(Logs logs) {}

  @SuppressWarnings("unchecked")
  private void markAsReported() {
    getPluginContext().put(ReportMojo.class.getName(), true);
  }
}
