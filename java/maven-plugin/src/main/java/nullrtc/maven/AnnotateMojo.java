package nullrtc.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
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
  /** Modules may load the plugin for themselves, so they tell each other these in types of the JDK. */
  private static final String SOURCES = "nullrtc.sources";
  private static final String HAS_HAD_TURN = "nullrtc.annotated";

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
    project.setContextValue(SOURCES, new Reactor(session, tested).sources().options());
  }

  /** The tests of several modules may meet one declaration, so the last module writes one patch for all. */
  @Override
  void evenIfSkipped() {
    synchronized (session.getRequest()) {
      project.setContextValue(HAS_HAD_TURN, true);
      if (session.getProjects().stream().allMatch(it -> it.getContextValue(HAS_HAD_TURN) != null)) {
        annotateAll();
      }
    }
  }

  @SuppressWarnings("unchecked")
  private void annotateAll() {
    List<File> logs = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    for (MavenProject module : session.getProjects()) {
      if (module.getContextValue(SOURCES) != null) {
        logs.add(learntLog(module));
        sources.addAll((List<String>) module.getContextValue(SOURCES));
      }
    }
    if (!logs.isEmpty()) {
      new Annotator(binary(), logs, sources, getLog()::info)
          .annotate(own(Reactor.root(session), "nullable.patch"), write, mark);
    }
  }
}
