package nullrtc.gradle;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemLocation;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.Jar;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.logging.TestExceptionFormat;
import org.gradle.testing.jacoco.tasks.JacocoReportBase;

/**
 * {@code testsOnly = false}: whatever runs or packs the main classes gets an instrumented copy. {@code main.output}
 * stays the compilers' own, since other tasks and compilers take it for that.
 */
record Shipping(Project project, Layout layout, TaskProvider<InstrumentTask> instrument) {
  static Shipping of(Project project, Layout layout, Tool tool) {
    // A distribution holds the libraries of several projects in one folder, and refuses equal names.
    String suffix = project.getPath().equals(":") ? "" : project.getPath().replace(':', '-');
    return new Shipping(
        project, layout, project.getTasks().register("nullrtcInstrument", InstrumentTask.class, task -> {
          task.setGroup("build");
          task.setDescription("Adds run-time null checks to a copy of the main classes.");
          task.getTool().set(tool);
          task.getCompiledClasses().from(layout.main().getOutput().getClassesDirs());
          task.getClasspath().from((Callable<?>) ()
                                       -> project.getTasks()
                                           .named(JavaPlugin.COMPILE_JAVA_TASK_NAME, JavaCompile.class)
                                           .get()
                                           .getClasspath());
          task.getGeneratedSources().from(layout.generatedSources());
          task.getCheckedClasses().set(layout.output("classes"));
          task.getLibraries().set(layout.output("libs"));
          task.getLibraryName().set("nullrtc-runtime" + suffix + ".jar");
        }));
  }

  /** To be called before a script can take the class path, which decides only when it is used. */
  void offerToRuns(Provider<Boolean> ships) {
    FileCollection plain = layout.main().getRuntimeClasspath();
    layout.main().setRuntimeClasspath(project.files((Callable<?>) () -> ships.get() ? withChecks(plain) : plain));
  }

  void connect() {
    FileCollection compiled = layout.main().getOutput().getClassesDirs();
    project.getDependencies().add(JavaPlugin.RUNTIME_ONLY_CONFIGURATION_NAME,
        project.files(instrument.flatMap(InstrumentTask::getLibraries)).getAsFileTree());
    project.getTasks().named(JavaPlugin.JAR_TASK_NAME, Jar.class, jar -> {
      jar.from(checked());
      jar.exclude(
          entry -> compiled.getFiles().stream().map(File::toPath).anyMatch(entry.getFile().toPath()::startsWith));
    });
    project.getTasks().withType(Test.class).configureEach(test -> {
      test.setClasspath(withChecks(test.getClasspath()));
      // A check that throws says in its message what went wrong, and by default Gradle shows only the line.
      test.getTestLogging().setExceptionFormat(TestExceptionFormat.FULL);
    });
    // JaCoCo knows a class by the hash of the bytes that ran.
    project.getTasks().withType(JacocoReportBase.class).configureEach(report -> {
      ConfigurableFileCollection classes = report.getClassDirectories();
      classes.setFrom(withChecks(project.files(classes.getFrom().toArray())));
    });
  }

  private Provider<Directory> checked() {
    return instrument.flatMap(InstrumentTask::getCheckedClasses);
  }

  /** Keeps the order, which decides between classes of one name. */
  private FileCollection withChecks(FileCollection files) {
    // The configuration cache stores the lambda, which must therefore not hold the project.
    FileCollection from = layout.main().getOutput().getClassesDirs();
    Provider<Directory> to = checked();
    return project.files(files.getElements().map(all -> moved(all, from, to.get()))).builtBy(to);
  }

  private static List<File> moved(Set<FileSystemLocation> files, FileCollection from, Directory to) {
    return files.stream()
        .map(file -> {
          Path path = file.getAsFile().toPath();
          return from.getFiles()
              .stream()
              .map(File::toPath)
              .filter(path::startsWith)
              .findFirst()
              .map(folder -> to.getAsFile().toPath().resolve(folder.relativize(path)))
              .orElse(path)
              .toFile();
        })
        .toList();
  }
}
