package nullrtc.gradle;

import javax.inject.Inject;
import nullrtc.build.BuildModule;
import nullrtc.build.Failure;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.build.event.BuildEventsListenerRegistry;
import org.gradle.util.GradleVersion;

/** Runs the tests under the agent, reports what they meet, and has {@code check} fail on what is new. */
public abstract class NullrtcPlugin implements Plugin<Project> {
  private static final GradleVersion OLDEST = GradleVersion.version("8.9");

  /** For Gradle. */
  public NullrtcPlugin() {}

  @Override
  public void apply(Project project) {
    if (GradleVersion.current().getBaseVersion().compareTo(OLDEST) < 0) {
      throw new Failure("nullrtc needs " + OLDEST + " or newer, and this is " + GradleVersion.current() + ".");
    }
    project.getPluginManager().apply(JavaPlugin.class);
    NullrtcExtension extension = project.getExtensions().create("nullrtc", NullrtcExtension.class);
    extension.getTestsOnly().convention(true);
    extension.getRequireChecks().convention(true);
    extension.getAllLibraries().convention(false);
    extension.getSince().convention(project.getProviders().gradleProperty("nullrtc.since"));
    extension.getBaseline().convention(project.getLayout().getProjectDirectory().file(BuildModule.BASELINE));

    Layout layout = new Layout(project);
    Tool tool = Tool.of(project, extension);
    new Testing(project, layout, extension, tool, WholeBuild.join(project, getEvents())).connect();

    Shipping shipping = Shipping.of(project, layout, tool);
    Provider<Boolean> ships = extension.getTestsOnly().map(testsOnly -> !testsOnly && !Testing.learns(project));
    shipping.offerToRuns(ships);
    project.afterEvaluate(evaluated -> {
      if (ships.get()) {
        shipping.connect();
      }
    });
  }

  @Inject
  protected abstract BuildEventsListenerRegistry getEvents();
}
