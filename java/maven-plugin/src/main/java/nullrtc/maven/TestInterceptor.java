package nullrtc.maven;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Adds the agent to the {@code argLine} of Surefire and Failsafe, just as each starts.
 *
 * <p>Setting the property {@code argLine} would not do: a POM that has an {@code argLine} of its own, or a command line
 * that sets one, would leave the agent out.
 */
final class TestInterceptor implements InvocationHandler {
  private static final List<String> TEST_GOALS = Arrays.asList(
      "maven-surefire-plugin:test", "maven-failsafe-plugin:integration-test");

  private final ExecutionListener next;
  /** By the module's id, since a forked lifecycle works on a copy of the module. */
  private final Map<String, Supplier<List<String>>> options = new ConcurrentHashMap<>();

  private TestInterceptor(ExecutionListener next) {
    this.next = next != null ? next : new AbstractExecutionListener();
  }

  /** A later call for the same module replaces an earlier one. */
  static void register(MavenSession session, MavenProject module, Supplier<List<String>> jvmOptions) {
    MavenExecutionRequest request = session.getRequest();
    synchronized (request) {
      TestInterceptor interceptor = (TestInterceptor) session.getRepositorySession().getData().get(
          TestInterceptor.class);
      if (interceptor == null) {
        interceptor = new TestInterceptor(request.getExecutionListener());
        session.getRepositorySession().getData().set(TestInterceptor.class, interceptor);
        Class<?>[] listener = {ExecutionListener.class};
        request.setExecutionListener(
            (ExecutionListener) Proxy.newProxyInstance(listener[0].getClassLoader(), listener, interceptor));
      }
      interceptor.options.put(module.getId(), jvmOptions);
    }
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    try {
      Object result = method.invoke(next, arguments);
      if (method.getName().equals("mojoStarted")) {
        beforeGoal((ExecutionEvent) arguments[0]);
      }
      return result;
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private void beforeGoal(ExecutionEvent event) throws ExpressionEvaluationException {
    MojoExecution goal = event.getMojoExecution();
    Supplier<List<String>> jvmOptions = options.get(event.getProject().getId());
    if (jvmOptions == null || !TEST_GOALS.contains(goal.getArtifactId() + ":" + goal.getGoal())) {
      return;
    }
    Xpp3Dom configuration = new Xpp3Dom(goal.getConfiguration());
    if (configuration.getChild("argLine") == null) {
      configuration.addChild(new Xpp3Dom("argLine"));
    }
    Xpp3Dom argLine = configuration.getChild("argLine");
    Object given = new PluginParameterExpressionEvaluator(event.getSession(), goal).evaluate(argLine.getValue());
    StringBuilder line = new StringBuilder(Objects.toString(given, ""));
    // Between double quotes, a double quote stands in single ones.
    jvmOptions.get().forEach(option -> line.append(" \"").append(option.replace("\"", "\"'\"'\"")).append('"'));
    argLine.setValue(line.toString());
    goal.setConfiguration(configuration);
  }
}
