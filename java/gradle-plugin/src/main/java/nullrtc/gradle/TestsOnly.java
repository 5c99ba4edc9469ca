package nullrtc.gradle;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.inject.Inject;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.attributes.Attribute;
import org.gradle.api.component.AdhocComponentWithVariants;
import org.gradle.api.file.ArchiveOperations;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DuplicatesStrategy;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemLocation;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.jvm.JvmTestSuite;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.Jar;
import org.gradle.api.tasks.bundling.Zip;
import org.gradle.api.tasks.testing.Test;
import org.gradle.testing.base.TestingExtension;
import org.gradle.testing.jacoco.tasks.JacocoReportBase;

/** Gives the checked classes to tests, in this project and in those that depend on it, and to nothing else. */
record TestsOnly(Project project, FileCollection compiled, Provider<Directory> checked, FileCollection libraries) {
  private static final Attribute<Boolean> CHECKED = Attribute.of("nullrtc.checked", Boolean.class);
  private static final String VARIANT = "nullrtc";

  /** A dependency that offers no checked variant is resolved as before. */
  static void askForCheckedProjects(Project project) {
    var suites = project.getExtensions().getByType(TestingExtension.class).getSuites();
    suites.withType(JvmTestSuite.class).all(suite -> {
      String name = suite.getSources().getRuntimeClasspathConfigurationName();
      project.getConfigurations().named(name, classpath -> classpath.getAttributes().attribute(CHECKED, true));
    });
  }

  void connect() {
    project.getTasks().withType(Test.class).configureEach(test -> {
      test.setClasspath(withChecks(test.getClasspath()).plus(libraries));
    });
    // JaCoCo knows a class by the hash of the bytes that ran.
    project.getTasks().withType(JacocoReportBase.class).configureEach(report -> {
      ConfigurableFileCollection classes = report.getClassDirectories();
      classes.setFrom(withChecks(project.files(classes.getFrom().toArray())));
    });
    offerVariant(registerCheckedJar());
  }

  /** Keeps the order, which decides between classes of one name. */
  private FileCollection withChecks(FileCollection files) {
    // The configuration cache stores the lambda, which must therefore not hold the project.
    FileCollection from = compiled;
    Provider<Directory> to = checked;
    return project.files(files.getElements().map(all -> moved(all, from, to.get()))).builtBy(to);
  }

  private static List<File> moved(Set<FileSystemLocation> files, FileCollection from, Directory to) {
    return files.stream().map(file -> {
      Path path = file.getAsFile().toPath();
      return from.getFiles().stream().map(File::toPath).filter(path::startsWith).findFirst()
          .map(folder -> to.getAsFile().toPath().resolve(folder.relativize(path)))
          .orElse(path)
          .toFile();
    }).toList();
  }

  private TaskProvider<Zip> registerCheckedJar() {
    Provider<Jar> jar = project.getTasks().named(JavaPlugin.JAR_TASK_NAME, Jar.class);
    ArchiveOperations archives = project.getObjects().newInstance(Services.class).getArchives();
    FileCollection jars = project.files(jar).plus(libraries);
    return project.getTasks().register("nullrtcTestJar", Zip.class, zip -> {
      zip.setDescription("Packs the checked classes for the tests of other projects.");
      zip.getDestinationDirectory().set(project.getLayout().getBuildDirectory().dir("nullrtc/test-jar"));
      zip.getArchiveFileName().set(jar.flatMap(Jar::getArchiveFileName));
      zip.setDuplicatesStrategy(DuplicatesStrategy.EXCLUDE);
      zip.from(checked, jars.getElements().map(all -> all.stream().map(archives::zipTree).toList()));
    });
  }

  private void offerVariant(TaskProvider<Zip> checkedJar) {
    Configuration elements = project.getConfigurations().getByName(JavaPlugin.RUNTIME_ELEMENTS_CONFIGURATION_NAME);
    elements.getOutgoing().getVariants().create(VARIANT, variant -> {
      variant.getAttributes().attribute(CHECKED, true);
      variant.artifact(checkedJar);
    });
    var published = (AdhocComponentWithVariants) project.getComponents().getByName("java");
    published.withVariantsFromConfiguration(elements, details -> {
      if (details.getConfigurationVariant().getName().equals(VARIANT)) {
        details.skip();
      }
    });
  }

  interface Services {
    @Inject
    ArchiveOperations getArchives();
  }
}
