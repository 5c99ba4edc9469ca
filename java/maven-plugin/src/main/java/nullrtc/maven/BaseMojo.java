package nullrtc.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.inject.Inject;
import nullrtc.build.Binary;
import nullrtc.build.Failure;
import nullrtc.build.Logs;
import nullrtc.build.Planner;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** What all goals share: the binary, the options, and the module's folders. */
abstract class BaseMojo extends AbstractMojo {
  private static final String CONFIG = "nullrtc.toml";

  /** Whether to do nothing. */
  @Parameter(property = "nullrtc.skip", defaultValue = "false")
  private boolean skip;

  /** Planning options, one word each. Paths start at the module's folder. */
  @Parameter(property = "nullrtc.options")
  private List<String> options = new ArrayList<>();

  /** The configuration. By default it is nullrtc.toml in the module's folder, or else in that of its nearest parent. */
  @Parameter(property = "nullrtc.config")
  private File config;

  /** The binary. By default it comes from the plugin repositories. */
  @Parameter(property = "nullrtc.executable")
  private File executable;

  /** The findings that are known, and fail no build. */
  @Parameter(property = "nullrtc.baseline", defaultValue = "${project.basedir}/" + Logs.BASELINE)
  File baseline;

  @Parameter(defaultValue = "${project}", readonly = true)
  MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  MavenSession session;

  @Parameter(defaultValue = "${plugin.version}", readonly = true)
  private String version;

  @Inject
  private RepositorySystem repositories;

  @Override
  public final void execute() throws MojoFailureException {
    if (skip || project.getPackaging().equals("pom")) {
      return;
    }
    try {
      run();
    } catch (Failure e) {
      throw new MojoFailureException(e.getMessage());
    }
  }

  abstract void run();

  /** A file in the folder of the module's output that is nullrtc's. */
  final File own(String name) {
    return new File(new File(project.getBuild().getDirectory(), "nullrtc"), name);
  }

  final File log(boolean learnt) {
    return own(learnt ? "learnt.jsonl" : "violations.jsonl");
  }

  final Logs logs(boolean learnt, List<File> sources) {
    return new Logs(binary(), Collections.singleton(log(learnt)), sources, getLog()::info);
  }

  final Planner planner() {
    File found = config;
    for (MavenProject owner = project; found == null && owner != null && owner.getFile() != null;
        owner = owner.getParent()) {
      File beside = new File(owner.getBasedir(), CONFIG);
      found = beside.isFile() ? beside : null;
    }
    return new Planner(binary(), found, options);
  }

  private Binary binary() {
    return new Binary(executable != null ? executable : resolveBinary(), project.getBasedir(), own("tmp"));
  }

  private File resolveBinary() {
    DefaultArtifact artifact = new DefaultArtifact("nullrtc", "nullrtc", Binary.classifier(), "exe", version);
    try {
      ArtifactRequest request = new ArtifactRequest(artifact, project.getRemotePluginRepositories(), null);
      return repositories.resolveArtifact(session.getRepositorySession(), request).getArtifact().getFile();
    } catch (ArtifactResolutionException e) {
      throw new Failure("no plugin repository has " + artifact
          + ". Run scripts/install-plugins on a machine of this kind, "
          + "or name a binary with -Dnullrtc.executable.\n" + e.getMessage());
    }
  }
}
