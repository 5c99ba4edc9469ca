package nullrtc.runtime;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** The {@code log} handler: writes each distinct violation once, and lets the program go on. */
final class LogHandler implements ViolationHandler {
  /** Generated classes can make distinct frames without end. This many take about 20 MB to remember. */
  private static final int MAX_FINDINGS = 100_000;

  /** With the {@link #weight} with which each was written. */
  private final Map<Violation, Integer> seen = new ConcurrentHashMap<>();
  private final Set<String> jarsPassedOver = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean full = new AtomicBoolean();
  private final LogFile file;

  /** Writes to standard error if {@code path} is empty. */
  LogHandler(String path) {
    file = path.isEmpty() ? null : new LogFile(path);
  }

  @Override
  public void handle(Violation violation) {
    int weight = weight(violation);
    if (seen.getOrDefault(violation, -1) >= weight) {
      return;
    }
    if (seen.size() >= MAX_FINDINGS) {
      if (full.compareAndSet(false, true)) {
        StandardError.warn("logged " + MAX_FINDINGS + " distinct violations; this JVM logs no more");
      }
    } else if (!Integer.valueOf(weight).equals(seen.put(violation, weight))) {
      write(violation);
    }
  }

  boolean hasSeen(Violation violation) {
    return seen.getOrDefault(violation, -1) >= weight(violation);
  }

  /** For a library's violation in {@code throw} mode, which its user cannot mend. */
  void passOver(Violation violation) {
    if (jarsPassedOver.add(violation.jar)) {
      StandardError.warn(violation.jar
          + " breaks a contract in a library, which is not thrown; --own PATTERN makes such classes "
          + "your own. The first: " + violation.message() + "; at " + violation.site());
    }
    if (file != null) {
      handle(violation);
    }
  }

  /** A violation that was a test's, or an echo, is written again when it turns up as more than that. */
  private static int weight(Violation violation) {
    return (violation.owner == Owner.TEST ? 0 : 2) + (violation.cause == null ? 1 : 0);
  }

  void write(Violation violation) {
    if (file == null || !file.append(JsonLine.of(violation))) {
      StandardError.print(violation.toString());
    }
  }
}
