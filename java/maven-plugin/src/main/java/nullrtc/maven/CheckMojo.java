package nullrtc.maven;

import java.io.File;
import java.util.stream.Stream;
import nullrtc.build.Failure;
import nullrtc.build.Logs;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Reports, and then fails the build if the build's own code broke a contract that the baseline does not hold. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class CheckMojo extends ReportMojo {
  /** Whether to fail if tests ran and no check was in force. */
  @Parameter(property = "nullrtc.requireChecks", defaultValue = "true")
  private boolean requireChecks;

  /** For Maven. */
  public CheckMojo() {}

  @Override
  void withoutLog() {
    if (requireChecks && Stream.of("surefire-reports", "failsafe-reports").anyMatch(this::hasNewResults)) {
      throw new Failure("nullrtc: the tests ran, but no check was in force, since they ran without the agent.\n"
          + "The goal prepare-agent must come before them, and they need a JVM of their own: forkCount cannot be 0.");
    }
    super.withoutLog();
  }

  @Override
  void afterReport(Logs logs) {
    // The build must get as far as that goal.
    if (session.getGoals().stream().noneMatch(goal -> goal.contains("nullrtc") && goal.endsWith(":baseline"))) {
      boolean isInPom = project.getPlugin("nullrtc:nullrtc-maven-plugin") != null;
      String goals = isInPom
          ? "verify nullrtc:baseline"
          : "nullrtc:nullrtc-maven-plugin:prepare-agent verify nullrtc:nullrtc-maven-plugin:baseline";
      logs.check(baseline, requireChecks, "mvn " + goals);
    }
  }

  private boolean hasNewResults(String folder) {
    long start = session.getStartTime().getTime();
    File[] results = new File(project.getBuild().getDirectory(), folder)
                         .listFiles(file -> file.getName().startsWith("TEST-") && file.lastModified() >= start);
    return results != null && results.length > 0;
  }
}
