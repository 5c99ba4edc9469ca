package nullrtc.runtime.internal;

/**
 * Where a check ends up. It has no static initializer, and calls nothing else until it knows that the stack has room:
 * a class whose initializer overflows the stack is lost for good.
 */
public final class CheckHooks {
  /** About 100 kB of stack, more than it takes to load and run the rest of this library. */
  private static final int FRAMES_OF_HEADROOM = 2048;
  private static final int MOST_POSTPONED = 16;

  /** How many places each takes in {@link #postponed}. */
  static final int PARTS = 4;

  /** For each violation that met a full stack: its message, its site key and, if known, a stack trace and a trail. */
  static Object[] postponed;
  /** One violation for which there was not even room to make that array, which asks the loader for its class. */
  static volatile String unsavedMessage;
  static volatile String unsavedSite;
  /** Set by the agent in {@code throw} mode. */
  static volatile boolean throwsUnlessLibrary;

  /** Set by the agent for {@code --learn}. */
  static volatile boolean learns;

  /** Whether a violation has been through all the classes that a repeat needs. */
  static volatile boolean isWarm;

  private CheckHooks() {}

  /** See {@link nullrtc.runtime.Checks#nonNull}. */
  public static void nonNull(Object value, String message, String key) {
    if (value != null) {
      return;
    }
    if (isWarm) {
      // This way round, the JIT does not copy the handling of a violation into each check.
      Follower.follow(Follower.VIOLATED, message, null, 0, key);
    } else {
      violated(message, key, null);
    }
  }

  /** See {@link nullrtc.runtime.Checks#violated}. */
  public static void violated(String message, String key, Throwable exception) {
    Trail trail = null;
    try {
      trail = isWarm ? CheckSites.trailOf(message, key) : null;
      if (trail != null && trail.isSettled) {
        return;
      }
    } catch (StackOverflowError e) {
      // The test for room comes next.
    }
    if (hasHeadroom() || mayThrow()) {
      Dispatcher.dispatch(message, key, exception, trail);
    } else {
      postpone(message, key, trail);
    }
  }

  /** For a null in a non-null parameter that its method guards. */
  static void guarded(Trail trail) {
    if (hasHeadroom()) {
      Dispatcher.dispatch(trail.site.guardMessage, trail.site.guardKey, null, trail);
    } else {
      postpone(trail.site.guardMessage, trail.site.guardKey, trail);
    }
  }

  /** Whether the classes that walk the stack are loaded, or there is room to load them. */
  static boolean canWalk() {
    return isWarm || hasHeadroom();
  }

  private static boolean hasHeadroom() {
    try {
      return descend(FRAMES_OF_HEADROOM, 1, 2, 3) != 0;
    } catch (StackOverflowError e) {
      return false;
    }
  }

  /** The numbers outlive the call, so that even a compiled frame takes some room. */
  private static long descend(int frames, long a, long b, long c) {
    return frames == 0 ? 1 : (descend(frames - 1, b, c, a + 1) + a ^ b + c) | 1;
  }

  private static boolean mayThrow() {
    try {
      return throwsUnlessLibrary || "throw".equals(System.getProperty("nullrtc.handler"));
    } catch (StackOverflowError | SecurityException e) {
      return false;
    }
  }

  /** Another thread handles it or, if none can be started, the next violation does. */
  private static void postpone(String message, String site, Trail trail) {
    if (learns) {
      return;
    }
    try {
      synchronized (CheckHooks.class) {
        if (postponed == null) {
          postponed = new Object[PARTS * MOST_POSTPONED];
        }
        int free = 0;
        while (free < postponed.length && postponed[free] != null && postponed[free] != message) {
          free += PARTS;
        }
        if (free < postponed.length && postponed[free] == null) {
          postponed[free] = message;
          postponed[free + 1] = site;
          postponed[free + 3] = trail;
          postponed[free + 2] = new Throwable();
        }
      }
      Postponed.begin();
    } catch (VirtualMachineError | LinkageError | SecurityException e) {
      // The program goes on as it would without the check.
      if (postponed == null) {
        unsavedSite = site;
        unsavedMessage = message;
      }
    }
  }
}
