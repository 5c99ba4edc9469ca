package nullrtc.runtime.internal;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Logs the trail behind each {@code NullPointerException} that fails a test or ends a thread. */
final class Failures implements Thread.UncaughtExceptionHandler {
  /** An engine that runs inside another tells of the same failure, and so does a handler that passes one on. */
  private static volatile WeakReference<Throwable> latest = new WeakReference<>(null);

  /** Null if the program had none. */
  private final Thread.UncaughtExceptionHandler next = Thread.getDefaultUncaughtExceptionHandler();

  @Override
  public void uncaughtException(Thread thread, Throwable exception) {
    try {
      explain(exception);
    } finally {
      if (next != null) {
        next.uncaughtException(thread, exception);
      } else if (!exception.getClass().getName().equals("java.lang.ThreadDeath")) {
        // What the JVM does without a handler.
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        exception.printStackTrace(System.err);
      }
    }
  }

  static void explain(Throwable failure) {
    if (failure == null || latest.get() == failure || !CheckHooks.canWalk()) {
      return;
    }
    latest = new WeakReference<>(failure);
    List<Throwable> found = new ArrayList<>();
    try {
      collect(failure, Collections.newSetFromMap(new IdentityHashMap<>()), found);
      found.forEach(exception -> explain(exception, failure));
    } catch (RuntimeException | StackOverflowError e) {
      // An exception's own methods have failed. That must not change how the program ends.
    }
  }

  /** The innermost of each chain of causes, since a fork-join task wraps one in another. */
  private static void collect(Throwable outermost, Set<Throwable> seen, List<Throwable> found) {
    Throwable innermost = null;
    for (Throwable next = outermost; next != null && seen.add(next); next = next.getCause()) {
      innermost = next instanceof NullPointerException ? next : innermost;
      for (Throwable suppressed : next.getSuppressed()) {
        collect(suppressed, seen, found);
      }
    }
    if (innermost != null) {
      found.add(innermost);
    }
  }

  private static void explain(Throwable exception, Throwable failure) {
    StackTraceElement[] stack = exception.getStackTrace();
    int first = 0;
    while (first < stack.length && !new Frame(stack[first]).isFollowed()) {
      first++;
    }
    if (first == stack.length) {
      // HotSpot throws an exception without a stack from hot code.
      Dispatcher.LOG.recordFailure(failure, stack.length == 0 ? null : stack[0], null, null);
      return;
    }
    List<Trail> trails = Crashes.behind(stack, first);
    if (trails.isEmpty() && first > 0 && mayBeOfArgument(exception)) {
      trails = Flight.abandonedAt(stack[first], stack[first - 1].getMethodName());
    }
    boolean isClear = trails.stream().map(Trail::start).distinct().count() == 1;
    // One that is a guess may really have another birth.
    Trail trail = isClear ? trails.stream().reduce((one, later) -> one.isGuess ? one : later).get() : null;
    Dispatcher.LOG.recordFailure(failure, stack[first], first == 0 ? null : stack[first - 1], trail);
  }

  /** Since Java 14 the JVM says what was null. A field of the library's, or a result, is not what it was handed. */
  private static boolean mayBeOfArgument(Throwable exception) {
    String message = exception.getClass() == NullPointerException.class ? exception.getMessage() : null;
    return message == null
        || !message.matches("Cannot .* because (the return value of .*|\"[^\"]*\\.[^\"]*\" is null)");
  }
}
