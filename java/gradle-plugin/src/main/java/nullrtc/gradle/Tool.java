package nullrtc.gradle;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import nullrtc.build.Binary;
import nullrtc.build.Failure;
import nullrtc.build.Planner;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** The binary and its options, as a task holds them. Public for Gradle. */
public abstract class Tool {
  private static final String CONFIG_FILE = "nullrtc.toml";

  /** For Gradle. */
  public Tool() {}

  static Tool of(Project project, NullrtcExtension extension) {
    Tool tool = project.getObjects().newInstance(Tool.class);
    Directory folder = project.getLayout().getProjectDirectory();
    tool.getCandidates().from((Callable<List<File>>) ()
                                  -> extension.getExecutable().isPresent()
            ? List.of(extension.getExecutable().get().getAsFile())
            : BinaryLookup.candidates(project));
    tool.getConfig().set(extension.getConfig());
    for (Project owner = project; owner != null; owner = owner.getParent()) {
      tool.getDefaultConfigs().from(new File(owner.getProjectDir(), CONFIG_FILE));
    }
    tool.getOptions().set(extension.getOptions());
    tool.getWorkingFolder().set(folder);
    tool.getScratchFolder().set(project.getLayout().getBuildDirectory().dir("tmp/nullrtc"));
    return tool;
  }

  Binary binary() {
    return new Binary(executable(), getWorkingFolder().get().getAsFile(), getScratchFolder().get().getAsFile());
  }

  File executable() {
    Set<File> candidates = getCandidates().getFiles();
    Optional<File> found = candidates.stream().filter(File::isFile).findFirst();
    if (found.isPresent()) {
      return found.get();
    } else if (candidates.size() == 1) {
      throw new Failure(
          "The binary of nullrtc is " + candidates.iterator().next() + ", which is not an executable file.");
    }
    throw new Failure("No repository has " + BinaryLookup.coordinates() + ", and nullrtc is not on PATH. Run "
        + ("scripts/install-plugins on a machine of this kind, or name the binary: nullrtc { executable = file('...') "
            + "}"));
  }

  Planner planner() {
    return new Planner(binary(), config(), getOptions().get());
  }

  /** Null if there is none. */
  File config() {
    Optional<File> usual = getDefaultConfigs().getFiles().stream().filter(File::exists).findFirst();
    return getConfig().isPresent() ? getConfig().get().getAsFile() : usual.orElse(null);
  }

  /**
   * nullrtc alone reads the configuration and the files that it names, so their paths stay out of the cache key. A
   * failure gives an empty text, with which the task runs and says what is wrong.
   */
  @Input
  protected String getDigest() {
    try {
      return planner().digest();
    } catch (Failure e) {
      return "";
    }
  }

  /** The first that exists is the binary. */
  @InputFiles
  @PathSensitive(PathSensitivity.NONE)
  protected abstract ConfigurableFileCollection getCandidates();

  @Internal
  protected abstract RegularFileProperty getConfig();

  @Internal
  protected abstract ConfigurableFileCollection getDefaultConfigs();

  @Internal
  protected abstract ListProperty<String> getOptions();

  @Internal
  protected abstract DirectoryProperty getWorkingFolder();

  @Internal
  protected abstract DirectoryProperty getScratchFolder();
}
