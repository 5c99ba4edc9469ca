package nullrtc.gradle;

import nullrtc.build.Logs;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;

/** Runs the tests under the agent, reports what they meet, and has {@code check} fail on what is new. */
public final class NullrtcPlugin implements Plugin<Project> {
  /** For Gradle. */
  public NullrtcPlugin() {}

  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(JavaPlugin.class);
    NullrtcExtension extension = project.getExtensions().create("nullrtc", NullrtcExtension.class);
    extension.getTestsOnly().convention(true);
    extension.getRequireChecks().convention(true);
    extension.getAllLibraries().convention(false);
    extension.getBaseline().convention(project.getLayout().getProjectDirectory().file(Logs.BASELINE));

    Layout layout = new Layout(project);
    Tool tool = Tool.of(project, extension);
    new Testing(project, layout, extension, tool).connect();

    Shipping shipping = Shipping.of(project, layout, tool);
    Provider<Boolean> ships = extension.getTestsOnly().map(testsOnly -> !testsOnly && !Testing.learns(project));
    shipping.offerToRuns(ships);
    project.afterEvaluate(evaluated -> {
      if (ships.get()) {
        shipping.connect();
      }
    });
  }
}
