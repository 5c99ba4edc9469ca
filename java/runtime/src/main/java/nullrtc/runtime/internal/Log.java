package nullrtc.runtime.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Writes each violation that could change a verdict or a birthplace once, and lets the program go on. */
final class Log {
  /** Generated classes can make distinct frames without end. Tests have as many again, and cannot use up the room. */
  private static final int MOST_FACTS = 100_000;

  /** Whether no other handler was chosen. */
  final boolean isTheHandler;
  private final Set<Object> seen = ConcurrentHashMap.newKeySet();
  private final Set<Object> crashes = ConcurrentHashMap.newKeySet();
  private final AtomicInteger ofTests = new AtomicInteger();
  private final AtomicInteger ofOthers = new AtomicInteger();
  private final Set<String> jarsPassedOver = ConcurrentHashMap.newKeySet();
  private final LogFile file;

  /** Writes to standard error if {@code path} is empty. */
  Log(String path, boolean isTheHandler) {
    file = path.isEmpty() ? null : new LogFile(path);
    this.isTheHandler = isTheHandler;
  }

  /** {@code trail} ends in a check that has fired. */
  void record(Trail trail, boolean isLearnt) {
    Object fact = file == null || file.isBroken() ? trail.breach : factOf(trail);
    if (seen.contains(fact)) {
      return;
    }
    boolean isOfTest = firstBreach(trail).breach.blame.code == Code.TEST;
    AtomicInteger count = isOfTest ? ofTests : ofOthers;
    if (count.get() >= MOST_FACTS) {
      if (count.compareAndSet(MOST_FACTS, MOST_FACTS + 1)) {
        sayFull(isOfTest);
      }
    } else if (seen.add(fact)) {
      count.updateAndGet(known -> Math.max(known, Math.min(known + 1, MOST_FACTS)));
      if (file == null || !file.append(JsonLine.of(trail, isLearnt))) {
        seen.add(trail.breach);
        StandardError.print(trail.breach + birthOf(trail));
      }
    }
  }

  /** It ranks the cause on {@code trail}, and is of no interest without one. */
  void recordCrash(Trail trail, StackTraceElement place) {
    Breach cause = firstBreach(trail).breach;
    if (file != null && cause != null && isNews(Arrays.asList(cause, trail.start(), place))) {
      file.append(JsonLine.ofCrash(trail, place));
    }
  }

  /** See {@link JsonLine#ofFailure}. */
  void recordFailure(Throwable failure, StackTraceElement place, StackTraceElement callee, Trail trail) {
    RunningTests.Name test = RunningTests.current();
    if (!isNews(Arrays.asList(place, trail, test == null ? null : test.className + test.method))) {
      return;
    }
    if ((file == null || !file.append(JsonLine.ofFailure(failure, place, callee, trail))) && trail != null) {
      StandardError.print("nullrtc[null-dereference]: at " + place + birthOf(trail));
    }
  }

  /** No verdict depends on these, so they have a room of their own, and past it they are dropped. */
  private boolean isNews(Object crash) {
    return crashes.size() < MOST_FACTS && crashes.add(crash);
  }

  /** For what no handler gets. */
  void recordQuietly(Trail trail) {
    if (file != null || isTheHandler && trail.breach.blame.code == Code.MAIN) {
      this.record(trail, false);
    }
    trail.isSettled = true;
  }

  /** For a library's violation in {@code throw} mode, which its user cannot mend. */
  void passOver(Trail trail) {
    Breach breach = trail.breach;
    if (jarsPassedOver.add(breach.blame.jar)) {
      StandardError.warn(breach.blame.jar
          + " breaks a contract in a library, which is not thrown; --own PATTERN makes such classes "
          + "your own. The first: " + breach.message + "; at " + breach.site());
    }
    recordQuietly(trail);
  }

  private void sayFull(boolean isOfTest) {
    String what = "logged " + MOST_FACTS + " distinct violations" + (isOfTest ? " of tests" : "");
    StandardError.warn(what + "; this JVM logs no more" + (isOfTest ? " of theirs" : ""));
    if (file != null) {
      file.append(JsonLine.ofLoss("a JVM had " + what + ", and logged no more", isOfTest));
    }
  }

  /** Many ways lead to the same violation. Only a cause is told apart by its birthplace. */
  private static Object factOf(Trail trail) {
    Trail cause = trail.firstCheck != null && trail.firstCheck.breach != null ? trail.firstCheck : trail;
    List<Object> fact = new ArrayList<>();
    fact.add(trail.breach);
    fact.add(cause.breach);
    for (Trail step = cause; step != null; step = step.earlier) {
      if (step.earlier == null) {
        fact.add(cause == trail ? step.site : step.site.code);
      } else if (step.anchor == step) {
        fact.addAll(Arrays.asList(step.earlier.site.code, step.earlier.site.step, step.site.promise, step.breach));
      }
    }
    return fact;
  }

  private static Trail firstBreach(Trail trail) {
    Trail first = trail;
    for (Trail step = trail; step != null; step = step.earlier) {
      first = step.breach != null ? step : first;
    }
    return first;
  }

  private static String birthOf(Trail trail) {
    Site born = trail.start().site;
    boolean isMade = born.isObserved && (born.step == Site.Step.LITERAL || born.step == Site.Step.RESULT);
    return isMade ? "; born " + born.place() : "";
  }
}
