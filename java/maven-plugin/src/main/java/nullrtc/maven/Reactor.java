package nullrtc.maven;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import nullrtc.build.SourceRoots;
import nullrtc.build.TestRun;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** A module among the others of its build. */
final class Reactor {
  private final MavenSession session;
  private final MavenProject module;

  Reactor(MavenSession session, MavenProject module) {
    this.session = session;
    this.module = module;
  }

  /** The module in whose folder Maven was started. */
  static MavenProject root(MavenSession session) {
    List<MavenProject> all = session.getAllProjects();
    return all.stream().filter(MavenProject::isExecutionRoot).findFirst().orElse(all.get(0));
  }

  /** Those of its main code and its tests, and of the main code of the modules that it depends on. */
  SourceRoots sources() {
    Stream<String> main = withUpstream().flatMap(it -> it.getCompileSourceRoots().stream());
    Stream<File> roots = Stream.concat(main, module.getTestCompileSourceRoots().stream()).map(File::new);
    // Kotlin's plugin need not tell Maven of its folders.
    Stream<File> withKotlin = roots.flatMap(root -> Stream.of(root, new File(root.getParentFile(), "kotlin")));
    Xpp3Dom compiler =
        module.getGoalConfiguration("org.apache.maven.plugins", "maven-compiler-plugin", "default-compile", null);
    Xpp3Dom encoding = compiler == null ? null : compiler.getChild("encoding");
    boolean isGiven = encoding != null && encoding.getValue() != null && !encoding.getValue().startsWith("${");
    return new SourceRoots(withKotlin.distinct().collect(toList()),
        isGiven ? encoding.getValue() : module.getProperties().getProperty("project.build.sourceEncoding"));
  }

  /** The class folders that its tests run with. They are the same whichever modules a build leaves out. */
  List<File> code() {
    List<MavenProject> used = new ArrayList<>(Collections.singleton(module));
    for (int next = 0; next < used.size(); next++) {
      for (Dependency dependency : used.get(next).getDependencies()) {
        moduleOf(dependency.getGroupId(), dependency.getArtifactId())
            .filter(it -> !used.contains(it))
            .ifPresent(used::add);
      }
    }
    Stream<String> main = used.stream().map(it -> it.getBuild().getOutputDirectory());
    return Stream.concat(main, Stream.of(module.getBuild().getTestOutputDirectory())).map(File::new).collect(toList());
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
  TestRun testRun(File workFolder, File log, boolean learns) {
    TestRun run = new TestRun(workFolder, log, learns);
    session.getAllProjects().forEach(it -> run.allClasses.add(new File(it.getBuild().getOutputDirectory())));
    run.classes.add(new File(module.getBuild().getOutputDirectory()));
    run.tests.add(new File(module.getBuild().getTestOutputDirectory()));
    run.generated.addAll(generatedSources());
    // Failsafe runs on the module's own jar.
    Stream.concat(Stream.of(module.getArtifact()), module.getArtifacts().stream())
        .filter(artifact
            -> artifact.getFile() != null && moduleOf(artifact.getGroupId(), artifact.getArtifactId()).isPresent())
        .forEach(
            artifact -> ("tests".equals(artifact.getClassifier()) ? run.tests : run.ownJars).add(artifact.getFile()));
    return run;
  }

  /** It counts even if this build leaves it out, as with {@code --projects}. */
  private Optional<MavenProject> moduleOf(String group, String artifact) {
    return session.getAllProjects()
        .stream()
        .filter(it -> it.getGroupId().equals(group) && it.getArtifactId().equals(artifact))
        .findFirst();
  }

  private Stream<MavenProject> withUpstream() {
    return Stream.concat(
        Stream.of(module), session.getProjectDependencyGraph().getUpstreamProjects(module, true).stream());
  }

  private static String annotationOutput(MavenProject project) {
    return project.getBuild().getDirectory() + "/generated-sources/annotations";
  }
}
