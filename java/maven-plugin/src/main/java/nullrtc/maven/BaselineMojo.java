package nullrtc.maven;

import java.io.File;
import java.util.Collections;
import nullrtc.build.Logs;
import org.apache.maven.plugins.annotations.Mojo;

/** Writes what the last run of the tests found in the build's own code to the baseline, so that it fails no build. */
@Mojo(name = "baseline", threadSafe = true)
public final class BaselineMojo extends BaseMojo {
  /** For Maven. */
  public BaselineMojo() {}

  @Override
  void run() {
    Logs logs = logs(false, Collections.emptyList());
    if (!logs.areAbsent()) {
      logs.writeBaseline(baseline);
    } else if (new File(project.getBuild().getTestSourceDirectory()).isDirectory()) {
      getLog().warn(
          "No test has run under the agent, so the baseline stays as it is. Run: mvn verify nullrtc:baseline");
    }
  }
}
