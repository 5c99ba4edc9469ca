package nullrtc.gradle;

import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** The {@code nullrtc} block of a build script. */
public interface NullrtcExtension {
  /** The binary, by default {@code nullrtc} on {@code PATH}. */
  RegularFileProperty getExecutable();

  /** By default {@code nullrtc.toml} in the project's folder, or else in the root project's. */
  RegularFileProperty getConfig();

  /** More options for {@code nullrtc instrument}. Paths start at the project's folder. */
  ListProperty<String> getOptions();

  /** Whether {@code run} and {@code jar} keep the compiler's classes. */
  Property<Boolean> getTestsOnly();
}
