package nullrtc.runtime;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** The {@code log} handler: writes each distinct violation once, and lets the program go on. */
final class LogHandler implements ViolationHandler {
  /** Generated classes can make distinct frames without end. This many take about 20 MB to remember. */
  private static final int MAX_FINDINGS = 100_000;

  private final Set<Violation> seen = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean full = new AtomicBoolean();
  private final LogFile file;

  /** Writes to standard error if {@code path} is empty. */
  LogHandler(String path) {
    file = path.isEmpty() ? null : new LogFile(path);
  }

  @Override
  public void handle(Violation violation) {
    if (seen.contains(violation)) {
      return;
    }
    if (seen.size() >= MAX_FINDINGS) {
      if (full.compareAndSet(false, true)) {
        StandardError.warn("logged " + MAX_FINDINGS + " distinct violations; this JVM logs no more");
      }
    } else if (seen.add(violation)) {
      write(violation);
    }
  }

  private void write(Violation violation) {
    if (file == null || !file.append(JsonLine.of(violation))) {
      StandardError.print(violation.toString());
    }
  }
}
