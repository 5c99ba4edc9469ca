package nullrtc.gradle;

import java.io.File;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import nullrtc.build.Binary;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ConfigurationContainer;

/** Finds the binary for this machine. */
final class BinaryLookup {
  private BinaryLookup() {}

  static String coordinates() {
    Package plugin = BinaryLookup.class.getPackage();
    return plugin.getImplementationVendor() + ":nullrtc:" + plugin.getImplementationVersion() + ":"
        + Binary.classifier() + "@exe";
  }

  /** The one from the repositories of the plugins or of the project. Failing that, each place on {@code PATH}. */
  static List<File> candidates(Project project) {
    Stream<Supplier<ConfigurationContainer>> places = Stream.of(()
                                                                    -> project.getBuildscript().getConfigurations(),
        () -> project.getRootProject().getBuildscript().getConfigurations(), project::getConfigurations);
    return places.map(place -> resolve(project, place.get()))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElseGet(() -> onPath(project));
  }

  private static List<File> resolve(Project project, ConfigurationContainer place) {
    Configuration binary = place.detachedConfiguration(project.getDependencies().create(coordinates()));
    return List.copyOf(binary.getIncoming().artifactView(view -> view.lenient(true)).getFiles().getFiles());
  }

  private static List<File> onPath(Project project) {
    return Stream.of(project.getProviders().environmentVariable("PATH").getOrElse("").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(new File(folder, "nullrtc"), new File(folder, "nullrtc.exe")))
        .filter(File::isAbsolute)
        .toList();
  }
}
