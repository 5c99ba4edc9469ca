package nullrtc.gradle;

import java.io.File;
import java.util.stream.Stream;
import nullrtc.build.CodeDigest;
import nullrtc.build.Failure;
import nullrtc.build.RunRecord;
import nullrtc.build.TestRun;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.testing.Test;
import org.gradle.process.CommandLineArgumentProvider;

/** The JVM options of a test task. Its log is an output, so it comes back from the build cache. Public for Gradle. */
public abstract class AgentArguments implements CommandLineArgumentProvider {
  /** For Gradle. */
  public AgentArguments() {}

  static AgentArguments of(Test test) {
    return test.getJvmArgumentProviders()
        .stream()
        .filter(AgentArguments.class ::isInstance)
        .map(AgentArguments.class ::cast)
        .findFirst()
        .orElseThrow(()
                         -> new Failure("nullrtc: the build has removed the agent from the jvmArgumentProviders of "
                             + test.getPath()));
  }

  @Override
  public Iterable<String> asArguments() {
    TestRun run = new TestRun(getWorkFolder().get().getAsFile(), RunRecord.logIn(folder()), getLearns().get());
    run.checksAllLibraries = getAllLibraries().get();
    run.classes.addAll(getClasses().getFiles());
    run.tests.addAll(getTestClasses().getFiles());
    run.generated.addAll(getGeneratedSources().getFiles());
    for (File jar : getOwnJars()) {
      (jar.getName().endsWith("-test-fixtures.jar") ? run.tests : run.ownJars).add(jar);
      run.generated.add(Layout.generatedSourcesBeside(jar));
    }
    Stream.concat(getOutputsOfProjects().getFiles().stream(), run.ownJars.stream().map(Layout::outputAround))
        .distinct()
        .flatMap(Layout::classFoldersIn)
        .forEach(run.allClasses::add);
    return getTool().get().planner().jvmOptions(run);
  }

  File folder() {
    return getLogFolder().get().getAsFile();
  }

  String codeDigest() {
    return CodeDigest.of(getClasses().plus(getTestClasses()).plus(getOwnJars()).getFiles());
  }

  @Nested
  protected abstract Property<Tool> getTool();

  @Input
  protected abstract Property<Boolean> getLearns();

  @Input
  protected abstract Property<Boolean> getAllLibraries();

  @OutputDirectory
  protected abstract DirectoryProperty getLogFolder();

  @Internal
  protected abstract DirectoryProperty getWorkFolder();

  @Internal
  protected abstract ConfigurableFileCollection getOutputsOfProjects();

  @Internal
  protected abstract ConfigurableFileCollection getClasses();

  @Internal
  protected abstract ConfigurableFileCollection getTestClasses();

  @Internal
  protected abstract ConfigurableFileCollection getOwnJars();

  @Internal
  protected abstract ConfigurableFileCollection getGeneratedSources();
}
