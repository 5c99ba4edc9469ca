package nullrtc.runtime.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The latest nulls that were about to end in an exception.
 *
 * <p>The JVM makes that exception just after the hook, and the two never meet. So they are matched by their stacks.
 */
final class Crashes {
  private static final int MOST = 256;
  /** A loop that catches the exception must not pay for a stack each time. */
  private static final int MOST_STACKS_OF_ONE = 8;
  /** Further out, frameworks rewrite a stack trace. */
  private static final int FRAMES_COMPARED = 32;
  private static final Deque<Crash> LATEST = new ArrayDeque<>();

  private static final class Crash {
    final Trail trail;
    final Site site;
    final int thread = Holding.keyOfThread();
    StackTraceElement[] stack;
    /** Whether it also stands for later ones, whatever their stacks. */
    boolean isRepeated;

    Crash(Trail trail, Site site) {
      this.trail = trail;
      this.site = site;
    }
  }

  private Crashes() {}

  /** The null of {@code trail} is going to crash at the {@link Site#crashPlace} of {@code site}. */
  static void note(Trail trail, Site site) {
    if (!CheckHooks.canWalk() || isFrequent(trail, site)) {
      return;
    }
    Crash crash = new Crash(trail, site);
    crash.stack = new Throwable().getStackTrace();
    synchronized (LATEST) {
      LATEST.addLast(crash);
      if (LATEST.size() > MOST) {
        LATEST.removeFirst();
      }
    }
    Dispatcher.LOG.recordCrash(trail, site.crashPlace());
  }

  /** A test can fail only by what has happened since it started. */
  static void forget() {
    synchronized (LATEST) {
      LATEST.clear();
    }
  }

  /**
   * The trails of all nulls that can have caused an exception with this stack. One that this thread has met with
   * that very stack rules out other threads'.
   *
   * @param first the depth of the first frame of the project
   */
  static List<Trail> behind(StackTraceElement[] stack, int first) {
    List<Trail> own = new ArrayList<>();
    List<Trail> all = new ArrayList<>();
    boolean isOwn = false;
    synchronized (LATEST) {
      for (Crash crash : LATEST) {
        boolean isThere = isSame(crash.site.crashPlace(), stack[first]) && (first > 0) == crash.site.has(Site.REFUSES);
        boolean fits = isThere && holdsInOrder(crash.stack, stack, first + 1);
        if (fits || isThere && crash.isRepeated) {
          all.add(crash.trail);
          if (crash.thread == Holding.keyOfThread()) {
            own.add(crash.trail);
            isOwn |= fits;
          }
        }
      }
    }
    return isOwn ? own : all;
  }

  private static boolean isFrequent(Trail trail, Site site) {
    synchronized (LATEST) {
      int count = 0;
      for (Crash crash : LATEST) {
        boolean isAlike = crash.trail == trail && crash.site == site && crash.thread == Holding.keyOfThread();
        if (isAlike && ++count == MOST_STACKS_OF_ONE) {
          crash.isRepeated = true;
          return true;
        }
      }
      return false;
    }
  }

  /** A test framework may have removed frames from the exception. */
  private static boolean holdsInOrder(StackTraceElement[] whole, StackTraceElement[] part, int from) {
    int next = from;
    for (int at = 0; at < whole.length && next < part.length; at++) {
      next += isSame(whole[at], part[next]) ? 1 : 0;
    }
    return next >= Math.min(part.length, from + FRAMES_COMPARED);
  }

  /** {@code other} is of the exception, in which Spock replaces {@code $spock_feature_0_6} by the test's name. */
  static boolean isSame(StackTraceElement one, StackTraceElement other) {
    return Math.max(one.getLineNumber(), 0) == Math.max(other.getLineNumber(), 0)
        && (one.getMethodName().equals(other.getMethodName()) || one.getMethodName().startsWith("$"))
        && one.getClassName().equals(other.getClassName());
  }
}
