package nullrtc.maven;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import nullrtc.build.Failure;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** An execution of Surefire or Failsafe that is about to start. */
final class TestGoal {
  /** The parameters that choose tests, by the ends of their properties' names. */
  private static final String FILTERS =
      "(surefire\\.|failsafe\\.)?(groups|excludedGroups|includes|excludes|includesFile"
      + "|excludesFile|includeJUnit5Engines|excludeJUnit5Engines|suiteXmlFiles)";

  private final ExecutionEvent event;
  private final MojoExecution goal;
  private final TestResults.Folder results;

  private TestGoal(ExecutionEvent event) {
    this.event = event;
    goal = event.getMojoExecution();
    results =
        new TestResults.Folder(event.getProject().getBasedir().toPath().resolve(value("reportsDirectory")).toFile());
  }

  /** Null for any other goal. */
  static TestGoal of(ExecutionEvent event) {
    MojoExecution goal = event.getMojoExecution();
    return runsTests(goal.getArtifactId(), goal.getGoal()) ? new TestGoal(event) : null;
  }

  /** The names of those that a whole build of {@code project} runs. */
  static Set<String> plannedIn(MavenProject project) {
    Set<String> names = new TreeSet<>();
    for (Plugin plugin : project.getBuildPlugins()) {
      for (PluginExecution execution : plugin.getExecutions()) {
        boolean isBound = execution.getPhase() == null || execution.getPhase().endsWith("test")
            || execution.getPhase().matches("package|verify");
        if (isBound && execution.getGoals().stream().anyMatch(goal -> runsTests(plugin.getArtifactId(), goal))) {
          names.add(name(plugin.getArtifactId(), execution.getId()));
        }
      }
    }
    return names;
  }

  String name() {
    return name(goal.getArtifactId(), goal.getExecutionId());
  }

  boolean isSkipped() {
    return Stream.of("skip", "skipTests", "skipExec", "skipITs").map(this::value).anyMatch(Boolean::parseBoolean);
  }

  /** What the POM chooses is the whole suite, and what the command line chooses is a part. */
  String filter() {
    Properties given = event.getSession().getUserProperties();
    Stream<String> chosen = given.stringPropertyNames().stream().filter(it -> it.matches(FILTERS)).sorted();
    String filter = Stream
                        .concat(Stream.of(value("test")),
                            chosen.map(it -> "what -D" + it + "=" + given.getProperty(it) + " leaves"))
                        .filter(it -> !it.isEmpty())
                        .collect(joining(" and "));
    return isSkipped() ? "was skipped" : filter.isEmpty() ? "" : "ran only " + filter;
  }

  /** Setting the property {@code argLine} would not do: an {@code argLine} of the POM or the command line wins. */
  void addJvmOptions(List<String> options) {
    StringBuilder line = new StringBuilder(value("argLine"));
    // Between double quotes, a double quote stands in single ones.
    options.forEach(option -> line.append(" \"").append(option.replace("\"", "\"'\"'\"")).append('"'));
    Xpp3Dom configuration = new Xpp3Dom(goal.getConfiguration());
    if (configuration.getChild("argLine") == null) {
      configuration.addChild(new Xpp3Dom("argLine"));
    }
    configuration.getChild("argLine").setValue(line.toString());
    goal.setConfiguration(configuration);
  }

  /** Once it has ended. */
  TestResults results() {
    return results.sinceThen();
  }

  private static boolean runsTests(String plugin, String goal) {
    return (plugin + ":" + goal).matches("maven-surefire-plugin:test|maven-failsafe-plugin:integration-test");
  }

  /** A goal on the command line stands in for the execution that the lifecycle would have run. */
  private static String name(String plugin, String execution) {
    String tool = plugin.split("-")[1];
    return execution.matches("default(-test|-cli)?") ? tool : tool + "@" + execution.replaceAll("[^\\w.-]", "_");
  }

  /** Empty if the parameter is not set. */
  private String value(String parameter) {
    Xpp3Dom element = goal.getConfiguration().getChild(parameter);
    try {
      PluginParameterExpressionEvaluator maven = new PluginParameterExpressionEvaluator(event.getSession(), goal);
      Object given = element == null ? null : maven.evaluate(element.getValue());
      return Objects.toString(
          given != null || element == null ? given : maven.evaluate(element.getAttribute("default-value")), "");
    } catch (ExpressionEvaluationException e) {
      throw new Failure("nullrtc: cannot tell the " + parameter + " of " + name() + ": " + e.getMessage());
    }
  }
}
