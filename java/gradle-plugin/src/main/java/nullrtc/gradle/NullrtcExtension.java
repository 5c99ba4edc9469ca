package nullrtc.gradle;

import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** The {@code nullrtc} block of a build script. */
public interface NullrtcExtension {
  /** The binary. By default it comes from the repositories, or else from {@code PATH}. */
  RegularFileProperty getExecutable();

  /** By default {@code nullrtc.toml} in the project's folder, or else in that of its nearest parent. */
  RegularFileProperty getConfig();

  /** Planning options, one word each. Paths start at the project's folder. */
  ListProperty<String> getOptions();

  /** True by default. If false, the checks ship: {@code jar}, {@code run} and the tests get instrumented classes. */
  Property<Boolean> getTestsOnly();

  /** The findings that are known. By default {@code nullrtc-baseline.txt} in the project's folder. */
  RegularFileProperty getBaseline();

  /** A Git revision, by default {@code -Pnullrtc.since}. Only the findings that touch a later change are listed. */
  Property<String> getSince();

  /** Whether {@code nullrtcCheck} fails if tests ran and no check was in force. True by default. */
  Property<Boolean> getRequireChecks();

  /** Whether the tests check every library, and not only the packages that the build uses. False by default. */
  Property<Boolean> getAllLibraries();
}
