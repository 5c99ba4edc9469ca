package nullrtc.gradle;

import static java.util.stream.Collectors.toMap;

import java.io.File;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import nullrtc.build.Binary;
import nullrtc.build.Failure;
import nullrtc.build.Reports;
import org.gradle.api.Project;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.logging.Logging;
import org.gradle.api.plugins.ExtraPropertiesExtension;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;
import org.gradle.build.event.BuildEventsListenerRegistry;
import org.gradle.tooling.events.FinishEvent;
import org.gradle.tooling.events.OperationCompletionListener;
import org.gradle.tooling.events.task.TaskFailureResult;
import org.gradle.tooling.events.task.TaskFinishEvent;
import org.gradle.tooling.events.task.TaskSuccessResult;

/**
 * Writes the report of the whole build when it ends, and removes the reports that it has outdated. Public for Gradle.
 *
 * <p>A task could not do this: the root project may not have the plugin, and a build may fail. Each project may have
 * loaded the plugin for itself, so they share only types of the JDK and of Gradle.
 */
public abstract class WholeBuild implements BuildService<WholeBuild.Parameters>, OperationCompletionListener,
                                            BiConsumer<List<String>, File>, AutoCloseable {
  static final String REPORTS = "reports/nullrtc";
  private static final String NAME = "nullrtcWholeBuild";

  /** What a task tells of its project, each with a file. */
  enum Fact {
    /** With the module's description. */
    JUDGED,
    /** With the binary. */
    HAS_LOGS,
    ACCEPTED
  }

  /** For Gradle. */
  public interface Parameters extends BuildServiceParameters {
    /** The build folder of each project that has the plugin, by its path. */
    MapProperty<String, File> getOutputs();

    /** The root project's folder. */
    Property<File> getRoot();

    /** False if Gradle may have left projects unconfigured. */
    Property<Boolean> getKnowsAllProjects();
  }

  private final Map<Fact, Map<String, File>> facts = new EnumMap<>(Fact.class);
  private final Set<String> recompiled = new HashSet<>();
  private boolean hasFailed;

  /** For Gradle. */
  public WholeBuild() {}

  static Provider<WholeBuild> join(Project project, BuildEventsListenerRegistry events) {
    Map<String, DirectoryProperty> outputs = outputs(project);
    Provider<WholeBuild> service =
        project.getGradle().getSharedServices().registerIfAbsent(NAME, WholeBuild.class, spec -> {
          spec.getParameters().getOutputs().set(
              project.provider(()
                                   -> outputs.entrySet().stream().collect(
                                       toMap(Map.Entry::getKey, it -> it.getValue().get().getAsFile()))));
          spec.getParameters().getRoot().set(project.getRootDir());
          spec.getParameters().getKnowsAllProjects().set(
              !project.getGradle().getStartParameter().isConfigureOnDemand());
        });
    if (outputs.isEmpty()) {
      events.onTaskCompletion(service);
    }
    outputs.put(project.getPath(), project.getLayout().getBuildDirectory());
    return service;
  }

  @SuppressWarnings("unchecked")
  static Map<String, DirectoryProperty> outputs(Project project) {
    ExtraPropertiesExtension shared = project.getGradle().getExtensions().getExtraProperties();
    if (!shared.has(NAME)) {
      shared.set(NAME, new ConcurrentHashMap<>());
    }
    return (Map<String, DirectoryProperty>) shared.get(NAME);
  }

  @SuppressWarnings("unchecked")
  static void tell(Object service, Fact fact, String project, File file) {
    ((BiConsumer<List<String>, File>) service).accept(List.of(fact.name(), project), file);
  }

  @Override
  public synchronized void accept(List<String> factAndProject, File file) {
    projectsWith(Fact.valueOf(factAndProject.get(0))).put(factAndProject.get(1), file);
  }

  @Override
  public synchronized void onFinish(FinishEvent event) {
    hasFailed |= event.getResult() instanceof TaskFailureResult;
    if (event instanceof TaskFinishEvent task && task.getResult() instanceof TaskSuccessResult result
        && (!result.isUpToDate() || result.isFromCache())) {
      String path = task.getDescriptor().getTaskPath();
      int name = path.lastIndexOf(':') + 1;
      if (path.startsWith("compile", name)) {
        recompiled.add(path.substring(0, Math.max(1, name - 1)));
      }
    }
  }

  @Override
  public synchronized void close() {
    Map<String, File> outputs = new TreeMap<>(getParameters().getOutputs().get());
    File root = getParameters().getRoot().get();
    File rootOutput = outputs.getOrDefault(":", new File(root, "build"));
    Map<String, File> judged = projectsWith(Fact.JUDGED);
    boolean isAlone = outputs.keySet().equals(Set.of(":"));
    outputs.keySet().removeAll(judged.keySet());
    outputs.forEach((path, output) -> {
      if (hasFailed || recompiled.contains(path)) {
        Reports.delete(new File(output, REPORTS));
      }
    });
    File binary = projectsWith(Fact.HAS_LOGS).values().stream().findFirst().orElse(null);
    if (binary == null && (hasFailed || !recompiled.isEmpty())) {
      Reports.delete(new File(rootOutput, REPORTS));
    }
    boolean prunes = projectsWith(Fact.ACCEPTED).keySet().containsAll(judged.keySet());
    if (binary == null || isAlone && !prunes) {
      return;
    }
    Set<String> absent = new TreeSet<>(outputs.keySet());
    if (!getParameters().getKnowsAllProjects().get()) {
      absent.add("any project that was not configured");
    }
    try {
      new Reports(new Binary(binary, root, new File(rootOutput, "tmp/nullrtc")), Logging.getLogger(NAME)::lifecycle)
          .reportBuild(judged.values(), absent, root, new File(rootOutput, REPORTS), prunes);
    } catch (Failure e) {
      // The projects' tasks have given the verdict.
      Logging.getLogger(NAME).warn(e.getMessage());
    }
  }

  private Map<String, File> projectsWith(Fact fact) {
    return facts.computeIfAbsent(fact, unused -> new TreeMap<>());
  }
}
