package nullrtc.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import nullrtc.build.Binary;
import nullrtc.build.BuildModule;
import nullrtc.build.Failure;
import nullrtc.build.Planner;
import nullrtc.build.Reports;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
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
  @Parameter(property = "nullrtc.baseline", defaultValue = "${project.basedir}/" + BuildModule.BASELINE)
  private File baseline;

  /** A Git revision. Only the findings that touch a line which has changed since then are listed. */
  @Parameter(property = "nullrtc.since")
  private String since;

  /** Whether the goal check fails if tests ran and no check was in force. */
  @Parameter(property = "nullrtc.requireChecks", defaultValue = "true")
  boolean requireChecks;

  @Parameter(defaultValue = "${project}", readonly = true)
  MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  MavenSession session;

  @Parameter(defaultValue = "${plugin}", readonly = true)
  PluginDescriptor plugin;

  @Inject
  private RepositorySystem repositories;

  @Override
  public final void execute() throws MojoFailureException {
    try {
      if (!skip && !project.getPackaging().equals("pom")) {
        run();
      }
      evenIfSkipped();
    } catch (Failure e) {
      throw new MojoFailureException(e.getMessage());
    }
  }

  abstract void run();

  void evenIfSkipped() {}

  /** A file in the folder of a module's output that is nullrtc's. */
  static File own(MavenProject module, String name) {
    return new File(new File(module.getBuild().getDirectory(), "nullrtc"), name);
  }

  final File own(String name) {
    return own(project, name);
  }

  static File learntLog(MavenProject module) {
    return own(module, "learnt.jsonl");
  }

  final File failure() {
    return own("failure.txt");
  }

  final Reports reports() {
    return new Reports(binary(), getLog()::info);
  }

  /** Without its runs. {@code built} is the module as it is now, with the sources that later goals have added. */
  final BuildModule module(MavenProject built) {
    BuildModule module = new BuildModule(built.getArtifactId(), built.getBasedir(), own(""));
    module.sources = new Reactor(session, built).sources();
    module.baseline = baseline;
    module.config = config();
    module.since = since;
    module.requiresChecks = requireChecks;
    module.isAlone = session.getAllProjects().size() == 1;
    String key = plugin.getPluginLookupKey();
    module.acceptedWith = built.getPlugin(key) != null ? "mvn verify nullrtc:baseline"
                                                       : "mvn " + key + ":prepare-agent verify " + key + ":baseline";
    return module;
  }

  final Planner planner() {
    return new Planner(binary(), config(), options);
  }

  private File config() {
    File found = config;
    for (MavenProject owner = project; found == null && owner != null && owner.getFile() != null;
        owner = owner.getParent()) {
      File beside = new File(owner.getBasedir(), CONFIG);
      found = beside.isFile() ? beside : null;
    }
    return found;
  }

  final Binary binary() {
    return new Binary(executable != null ? executable : resolveBinary(), project.getBasedir(), own("tmp"));
  }

  private File resolveBinary() {
    DefaultArtifact artifact =
        new DefaultArtifact(plugin.getGroupId(), "nullrtc", Binary.classifier(), "exe", plugin.getVersion());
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
