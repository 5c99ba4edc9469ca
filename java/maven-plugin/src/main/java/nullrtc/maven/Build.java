package nullrtc.maven;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import nullrtc.build.Failure;
import nullrtc.build.Reports;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/**
 * Follows one run of Maven. A goal could not do this: none runs after a failing test, or once all modules are done.
 * The listener is a proxy, so that it passes on whatever events a later Maven has.
 */
final class Build implements InvocationHandler {
  private final MavenSession session;
  private final ExecutionListener next;
  private final Outcomes outcomes;
  /** By id, since a forked lifecycle works on a copy of the module. */
  private final Map<String, ModuleState> modules = new ConcurrentHashMap<>();

  private Build(MavenSession session, ExecutionListener next) {
    this.session = session;
    outcomes = new Outcomes(session);
    this.next = next != null ? next : new AbstractExecutionListener();
  }

  /** What this run of Maven has done with the module of {@code goal}. */
  static ModuleState stateOf(BaseMojo goal) {
    MavenExecutionRequest request = goal.session.getRequest();
    SessionData data = goal.session.getRepositorySession().getData();
    synchronized (request) {
      Build build = (Build) data.get(Build.class);
      if (build == null) {
        build = new Build(goal.session, request.getExecutionListener());
        data.set(Build.class, build);
        Class<?>[] listener = {ExecutionListener.class};
        request.setExecutionListener(
            (ExecutionListener) Proxy.newProxyInstance(listener[0].getClassLoader(), listener, build));
      }
      return build.modules.computeIfAbsent(goal.project.getId(), id -> new ModuleState(goal));
    }
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (arguments != null && arguments[0] instanceof ExecutionEvent) {
      before((ExecutionEvent) arguments[0]);
    }
    try {
      return method.invoke(next, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private void before(ExecutionEvent event) {
    ModuleState module = event.getProject() == null ? null : modules.get(event.getProject().getId());
    ExecutionEvent.Type type = event.getType();
    if (type == ExecutionEvent.Type.SessionEnded && outcomes.claimLastWord()) {
      ModuleState any = modules.values().iterator().next();
      withoutFailing(any, () -> end(any.goal));
    } else if (module == null) {
      return;
    } else if (type == ExecutionEvent.Type.MojoStarted) {
      module.beforeGoal(event);
    } else if (type == ExecutionEvent.Type.MojoSucceeded || type == ExecutionEvent.Type.MojoFailed) {
      module.afterGoal(event);
    } else if (type == ExecutionEvent.Type.ProjectSucceeded || type == ExecutionEvent.Type.ProjectFailed) {
      withoutFailing(module, () -> module.reportIfTested(event.getProject()));
    }
  }

  /** The verdict is a goal's business, and Maven would call this an internal error. */
  private static void withoutFailing(ModuleState module, Runnable report) {
    try {
      report.run();
    } catch (Failure e) {
      module.goal.getLog().warn(e.getMessage());
    }
  }

  private void end(BaseMojo goal) {
    boolean wasStale = false;
    for (MavenProject project : session.getProjects()) {
      if (outcomes.descriptionOf(project) == null
          && (session.getResult().hasExceptions() || Runs.areStale(session, project))) {
        wasStale |= Reports.delete(BaseMojo.own(project, ""));
      }
    }
    List<MavenProject> all = session.getAllProjects();
    MavenProject root = Reactor.root(session);
    List<MavenProject> judged = all.stream().filter(it -> outcomes.descriptionOf(it) != null).collect(toList());
    if (all.size() > 1 && judged.stream().anyMatch(outcomes::hasLogs)) {
      List<File> described = judged.stream().map(outcomes::descriptionOf).collect(toList());
      goal.reports().reportBuild(described, absent(goal.plugin.getPluginLookupKey()), root.getBasedir(),
          BaseMojo.own(root, ""), judged.stream().allMatch(outcomes::isAccepted));
    } else if (all.size() > 1 && (wasStale || session.getResult().hasExceptions())) {
      Reports.delete(BaseMojo.own(root, ""));
    }
  }

  /** If any POM names the plugin, the modules without it are none of its business. */
  private List<String> absent(String key) {
    boolean isInPoms = session.getAllProjects().stream().map(it -> it.getPlugin(key)).anyMatch(Objects::nonNull);
    return session.getAllProjects()
        .stream()
        .filter(it -> !it.getPackaging().equals("pom") && outcomes.descriptionOf(it) == null)
        .filter(it -> !isInPoms || it.getPlugin(key) != null)
        .map(MavenProject::getArtifactId)
        .collect(toList());
  }
}
