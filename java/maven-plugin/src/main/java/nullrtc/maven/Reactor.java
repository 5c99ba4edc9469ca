package nullrtc.maven;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import nullrtc.build.TestRun;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** A module among the others of its build. */
final class Reactor {
  private final MavenSession session;
  private final MavenProject module;

  Reactor(MavenSession session, MavenProject module) {
    this.session = session;
    this.module = module;
  }

  /** Those of its main code and its tests, and of the main code of the modules that it depends on. */
  List<File> sources() {
    Stream<String> main = withUpstream().flatMap(it -> it.getCompileSourceRoots().stream());
    return Stream.concat(main, module.getTestCompileSourceRoots().stream()).map(File::new).collect(toList());
  }

  /** Every plugin that generates sources puts them into the build's output. */
  List<File> generatedSources() {
    return withUpstream()
        .flatMap(it
            -> Stream.concat(it.getCompileSourceRoots().stream(), Stream.of(annotationOutput(it)))
                .map(File::new)
                .filter(root -> root.toPath().startsWith(it.getBuild().getDirectory())))
        .distinct()
        .collect(toList());
  }

  /** To be asked once the dependencies of the tests are resolved. */
  TestRun testRun(File log, boolean learns) {
    TestRun run = new TestRun(log, learns);
    run.classes.add(new File(module.getBuild().getOutputDirectory()));
    run.tests.add(new File(module.getBuild().getTestOutputDirectory()));
    run.generated.addAll(generatedSources());
    // Failsafe runs on the module's own jar.
    Stream.concat(Stream.of(module.getArtifact()), module.getArtifacts().stream())
        .filter(artifact -> artifact.getFile() != null && isModule(artifact))
        .forEach(
            artifact -> ("tests".equals(artifact.getClassifier()) ? run.tests : run.ownJars).add(artifact.getFile()));
    return run;
  }

  /** It counts even if this build leaves it out, as with {@code --projects}. */
  private boolean isModule(Artifact artifact) {
    return session.getAllProjects().stream().anyMatch(
        it -> it.getGroupId().equals(artifact.getGroupId()) && it.getArtifactId().equals(artifact.getArtifactId()));
  }

  private Stream<MavenProject> withUpstream() {
    return Stream.concat(
        Stream.of(module), session.getProjectDependencyGraph().getUpstreamProjects(module, true).stream());
  }

  private static String annotationOutput(MavenProject project) {
    return project.getBuild().getDirectory() + "/generated-sources/annotations";
  }
}
