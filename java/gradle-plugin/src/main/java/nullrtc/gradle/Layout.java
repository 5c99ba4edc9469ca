package nullrtc.gradle;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.attributes.Category;
import org.gradle.api.attributes.VerificationType;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.compile.JavaCompile;

/** Where the classes and sources of a project, and of the projects that it depends on, lie. */
record Layout(Project project) {
  private static final String PROCESSOR_OUTPUT = "generated/sources/annotationProcessor/java/main";

  SourceSet main() {
    return sourceSets().getByName(SourceSet.MAIN_SOURCE_SET_NAME);
  }

  Provider<Directory> output(String folder) {
    return project.getLayout().getBuildDirectory().dir("nullrtc/" + folder);
  }

  /** The jars of the build's projects that the tests of this name run with. */
  FileCollection ownJars(String tests) {
    return runtimeOf(tests)
        .getIncoming()
        .artifactView(view -> view.lenient(true).componentFilter(ProjectComponentIdentifier.class ::isInstance))
        .getFiles();
  }

  /** Its own, with those of the tests, and the main ones of the projects that its tests depend on. */
  FileCollection sources() {
    FileCollection ofOthers =
        runtimeOf(SourceSet.TEST_SOURCE_SET_NAME)
            .getIncoming()
            .artifactView(view -> {
              view.withVariantReselection().lenient(true).componentFilter(
                  ProjectComponentIdentifier.class ::isInstance);
              view.getAttributes()
                  .attribute(
                      Category.CATEGORY_ATTRIBUTE, project.getObjects().named(Category.class, Category.VERIFICATION))
                  .attribute(VerificationType.VERIFICATION_TYPE_ATTRIBUTE,
                      project.getObjects().named(VerificationType.class, VerificationType.MAIN_SOURCES));
            })
            .getFiles();
    return project.files(
        (Callable<?>) () -> sourceSets().stream().map(set -> set.getAllSource().getSrcDirs()).toList(), ofOthers);
  }

  /** What annotation processors write, and each source folder in the build's output. */
  FileCollection generatedSources() {
    return project.files((Callable<?>) () -> {
      Path output = project.getLayout().getBuildDirectory().get().getAsFile().toPath();
      return Stream
          .concat(Stream.ofNullable(javac().getOptions().getGeneratedSourceOutputDirectory().getAsFile().getOrNull()),
              main().getAllJava().getSrcDirs().stream().filter(root -> root.toPath().startsWith(output)))
          .toList();
    });
  }

  /** Another project cannot be asked, so this goes by the usual layout around its jar. */
  static File generatedSourcesBeside(File jar) {
    return new File(outputAround(jar), PROCESSOR_OUTPUT);
  }

  static File outputAround(File jar) {
    return jar.getParentFile().getParentFile();
  }

  /** {@code classes/LANGUAGE/SOURCE_SET}. */
  static Stream<File> classFoldersIn(File output) {
    Function<File, Stream<File>> children = folder -> Stream.ofNullable(folder.listFiles()).flatMap(Stream::of);
    return children.apply(new File(output, "classes")).flatMap(children);
  }

  Provider<String> encoding() {
    return project.provider(() -> javac().getOptions().getEncoding());
  }

  private JavaCompile javac() {
    return project.getTasks().named(JavaPlugin.COMPILE_JAVA_TASK_NAME, JavaCompile.class).get();
  }

  private Configuration runtimeOf(String tests) {
    SourceSet set = Optional.ofNullable(sourceSets().findByName(tests))
                        .orElse(sourceSets().getByName(SourceSet.TEST_SOURCE_SET_NAME));
    return project.getConfigurations().getByName(set.getRuntimeClasspathConfigurationName());
  }

  private SourceSetContainer sourceSets() {
    return project.getExtensions().getByType(SourceSetContainer.class);
  }
}
