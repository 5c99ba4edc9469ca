package nullrtc.maven;

import java.io.File;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import nullrtc.build.BuildModule;
import nullrtc.build.CodeDigest;
import nullrtc.build.RunRecord;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** A module's runs of tests: one for each execution of Surefire and Failsafe. */
final class Runs {
  private final MavenSession session;
  private final MavenProject project;
  private final ModuleState state;

  Runs(MavenSession session, MavenProject project, ModuleState state) {
    this.session = session;
    this.project = project;
    this.state = state;
  }

  static File folder(MavenProject project, String name) {
    return BaseMojo.own(project, "runs/" + name);
  }

  /** Whether it has runs, and they are all of other code. */
  static boolean areStale(MavenSession session, MavenProject project) {
    Set<String> names = recorded(project);
    String code = names.isEmpty() ? "" : CodeDigest.of(new Reactor(session, project).code());
    return !names.isEmpty() && names.stream().noneMatch(name -> RunRecord.read(folder(project, name)).isOf(code));
  }

  void addThoseOfThisBuild(BuildModule module) {
    add(module, "");
  }

  /** An earlier build's count too if they are of this code. Tells whether there was any run at all. */
  boolean addAll(BuildModule module) {
    return add(module, CodeDigest.of(new Reactor(session, project).code()));
  }

  boolean hasTests() {
    return project.getTestCompileSourceRoots().stream().anyMatch(root -> new File(root).isDirectory());
  }

  private boolean add(BuildModule module, String code) {
    Set<String> names = hasTests() ? TestGoal.plannedIn(project) : new TreeSet<>();
    names.addAll(recorded(project));
    boolean hasAny = false;
    for (String name : names) {
      RunRecord run = RunRecord.read(folder(project, name));
      // A plugin may rewrite the classes after the tests, as JaCoCo's offline mode does.
      if (state.runs.contains(name) || run.isOf(code)) {
        run.addTo(module);
        hasAny = true;
      } else {
        module.gaps.add(name + " did not run");
      }
    }
    return hasAny;
  }

  private static Set<String> recorded(MavenProject project) {
    Set<String> names = new TreeSet<>();
    String[] found = folder(project, "").list();
    Collections.addAll(names, found == null ? new String[0] : found);
    return names;
  }
}
