package nullrtc.maven;

import java.util.stream.Stream;
import nullrtc.build.Failure;
import nullrtc.build.Reports;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Reports, and then fails the build if the build's own code broke a contract that the baseline does not hold. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class CheckMojo extends ReportMojo {
  /** For Maven. */
  public CheckMojo() {}

  @Override
  void afterReport(boolean isUnwatched) {
    if (skipsTests() && Build.stateOf(this).runs.isEmpty()) {
      return;
    }
    Reports.check(failure());
    if (isUnwatched && requireChecks) {
      throw new Failure("nullrtc: no check was in force, since the tests have not run under the agent with this code.\n"
          + "The goal prepare-agent must come before them. If a build cache leaves them out, have it always run "
          + "this plugin and the tests.");
    }
  }

  private boolean skipsTests() {
    return Stream.of("skipTests", "maven.test.skip")
        .map(name -> session.getUserProperties().getProperty(name, project.getProperties().getProperty(name)))
        .anyMatch(Boolean::parseBoolean);
  }
}
