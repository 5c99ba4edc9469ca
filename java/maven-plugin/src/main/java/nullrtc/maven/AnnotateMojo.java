package nullrtc.maven;

import java.util.Collections;
import nullrtc.build.Annotator;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Runs the tests, and writes a patch that adds Nullable wherever they met null. */
@Mojo(name = "annotate", threadSafe = true)
@Execute(phase = LifecyclePhase.TEST, lifecycle = "learn")
public final class AnnotateMojo extends BaseMojo {
  /** Whether to change the sources, and write no patch. */
  @Parameter(property = "nullrtc.write", defaultValue = "false")
  private boolean write;

  /** Whether to put NullMarked on the packages too. */
  @Parameter(property = "nullrtc.mark", defaultValue = "false")
  private boolean mark;

  /** For Maven. */
  public AnnotateMojo() {}

  @Override
  void run() {
    MavenProject tested = project.getExecutionProject() != null ? project.getExecutionProject() : project;
    // Another module may depend on what the forked build compiled.
    if (project.getArtifact().getFile() == null && tested.getArtifact().getFile() != null) {
      project.getArtifact().setFile(tested.getArtifact().getFile());
      project.addLifecyclePhase("compile");
    }
    new Annotator(binary(), Collections.singleton(learntLog()), new Reactor(session, tested).sources(), getLog()::info)
        .annotate(own("nullable.patch"), write, mark);
  }
}
