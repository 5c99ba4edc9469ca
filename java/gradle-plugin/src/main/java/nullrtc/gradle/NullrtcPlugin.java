package nullrtc.gradle;

import java.util.List;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;

/** Puts an instrumented copy of the main classes in the place of the compiler's output. */
public final class NullrtcPlugin implements Plugin<Project> {
  private static final String CONFIG_FILE = "nullrtc.toml";

  /** For Gradle. */
  public NullrtcPlugin() {}

  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(JavaPlugin.class);
    NullrtcExtension extension = project.getExtensions().create("nullrtc", NullrtcExtension.class);
    extension.getTestsOnly().convention(false).finalizeValueOnRead();
    TaskProvider<InstrumentTask> instrument = registerTask(project, extension);
    TestsOnly.askForCheckedProjects(project);

    // Only then have the plugins for other languages added their class folders.
    project.afterEvaluate(evaluated -> connect(project, instrument, extension.getTestsOnly().get()));
  }

  private static TaskProvider<InstrumentTask> registerTask(Project project, NullrtcExtension extension) {
    Directory projectFolder = project.getLayout().getProjectDirectory();
    Directory rootFolder = project.getIsolated().getRootProject().getProjectDirectory();
    Provider<Directory> output = project.getLayout().getBuildDirectory().dir("nullrtc");
    Provider<JavaCompile> javac = project.getTasks().named(JavaPlugin.COMPILE_JAVA_TASK_NAME, JavaCompile.class);
    // A distribution holds the libraries of several projects in one folder, and refuses equal names.
    String suffix = project.getPath().equals(":") ? "" : project.getPath().replace(':', '-');

    return project.getTasks().register("nullrtcInstrument", InstrumentTask.class, task -> {
      task.setGroup("build");
      task.setDescription("Adds run-time null checks to a copy of the main classes.");
      task.getExecutable().set(extension.getExecutable());
      task.getSearchPath().set(project.getProviders().environmentVariable("PATH").orElse(""));
      task.getConfig().set(extension.getConfig());
      task.getDefaultConfigs().from(projectFolder.file(CONFIG_FILE), rootFolder.file(CONFIG_FILE));
      task.getOptions().set(extension.getOptions());
      task.getWorkingFolder().set(projectFolder);
      task.getClasspath().from(project.provider(() -> javac.get().getClasspath()));
      task.getCheckedClasses().set(output.map(folder -> folder.dir("classes")));
      task.getLibraries().set(output.map(folder -> folder.dir("libs")));
      task.getLibraryName().set("nullrtc-runtime" + suffix + ".jar");
    });
  }

  private static void connect(Project project, TaskProvider<InstrumentTask> instrument, boolean testsOnly) {
    SourceSet main = project.getExtensions().getByType(SourceSetContainer.class).getByName("main");
    ConfigurableFileCollection classFolders = (ConfigurableFileCollection) main.getOutput().getClassesDirs();
    FileCollection compiled =
        project.files(classFolders.getFrom().toArray()).builtBy(classFolders.getBuiltBy().toArray());
    instrument.configure(task -> task.getCompiledClasses().from(compiled));

    Provider<Directory> checked = instrument.flatMap(InstrumentTask::getCheckedClasses);
    FileCollection libraries = project.files(instrument.flatMap(InstrumentTask::getLibraries)).getAsFileTree();
    if (testsOnly) {
      new TestsOnly(project, compiled, checked, libraries).connect();
    } else {
      // Tests, `run`, `jar`, coverage reports and other projects all take the classes from here.
      classFolders.setFrom(checked);
      classFolders.setBuiltBy(List.of(instrument));
      project.getDependencies().add(main.getRuntimeOnlyConfigurationName(), libraries);
    }
  }
}
