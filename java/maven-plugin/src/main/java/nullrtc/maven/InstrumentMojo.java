package nullrtc.maven;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import nullrtc.build.Failure;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.codehaus.plexus.util.FileUtils;

/** Adds the checks to the module's jar or war, so that they ship. The compiler's output stays as it is. */
@Mojo(name = "instrument", defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.COMPILE, threadSafe = true)
public final class InstrumentMojo extends BaseMojo {
  /** For Maven. */
  public InstrumentMojo() {}

  @Override
  void run() {
    File archive = project.getArtifact().getFile();
    if (archive == null || !archive.isFile()) {
      throw new Failure(
          "nullrtc: there is no jar to instrument yet. This goal belongs in the phase package, or after it.");
    }
    File unchecked = own("unchecked.jar");
    File checked = own("checked.jar");
    List<File> classpath = project.getArtifacts().stream().map(Artifact::getFile).collect(toList());
    try {
      // Maven leaves a jar alone that it takes for up to date, but the options may have changed.
      if (!unchecked.isFile() || !FileUtils.contentEquals(archive, checked)) {
        Files.createDirectories(unchecked.toPath().getParent());
        Files.copy(archive.toPath(), unchecked.toPath(), StandardCopyOption.REPLACE_EXISTING);
      }
      planner()
          .instrument(unchecked, checked, classpath, new Reactor(session, project).generatedSources())
          .forEach(getLog()::info);
      Files.copy(checked.toPath(), archive.toPath(), StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new Failure("nullrtc: cannot replace " + archive + ": " + e);
    }
  }
}
