package nullrtc.maven;

import java.io.File;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/**
 * What has become of each module in one run of Maven. Modules with different extensions each load the plugin anew, so
 * this lies in the session, in types of the JDK.
 */
final class Outcomes {
  private static final String KEY = "nullrtc.outcomes";

  private final Map<String, Object> facts;

  @SuppressWarnings("unchecked")
  Outcomes(MavenSession session) {
    SessionData data = session.getRepositorySession().getData();
    data.set(KEY, null, new ConcurrentHashMap<String, Object>());
    facts = (Map<String, Object>) data.get(KEY);
  }

  /** True for the first caller alone. */
  boolean claimLastWord() {
    return facts.putIfAbsent("last word", true) == null;
  }

  void setJudged(MavenProject module, File description, boolean hasLogs) {
    facts.put("description " + module.getId(), description);
    facts.put("logs " + module.getId(), hasLogs);
  }

  void setUnjudged(MavenProject module) {
    facts.remove("description " + module.getId());
  }

  void setAccepted(MavenProject module) {
    facts.put("accepted " + module.getId(), true);
  }

  /** Null unless the module has been judged. */
  File descriptionOf(MavenProject module) {
    return (File) facts.get("description " + module.getId());
  }

  boolean hasLogs(MavenProject module) {
    return Boolean.TRUE.equals(facts.get("logs " + module.getId()));
  }

  boolean isAccepted(MavenProject module) {
    return facts.containsKey("accepted " + module.getId());
  }
}
