package nullrtc.runtime;

/** What instrumented classes call. Their class files name these methods, so the signatures never change. */
public final class Checks {
  /** About 100 kB of stack, more than it takes to load and run the rest of this library. */
  private static final int FRAMES_OF_HEADROOM = 2048;
  private static final int MOST_POSTPONED = 16;

  /** For each violation that met a full stack: its message, its site key and, if there was room, a trace. */
  static Object[] postponed;
  /** One violation for which there was not even room to make that array, which asks the loader for its class. */
  static volatile String unsavedMessage;
  static volatile String unsavedSite;
  /** Set by the agent in {@code throw} mode. */
  static volatile boolean throwsUnlessLibrary;

  /** Set by the agent for {@code --learn}. */
  static volatile boolean learns;

  /** Whether {@link Repeats} is loaded, and so can be asked on a nearly full stack. */
  static volatile boolean hasCounted;

  private Checks() {}

  /**
   * Reports a violation if {@code value} is null.
   *
   * @param value the value under contract
   * @param message what to tell people
   * @param site the encoded key of the check
   */
  public static void nonNull(Object value, String message, String site) {
    if (value == null) {
      failed(message, site, null);
    }
  }

  /**
   * Reports a violation that the instrumented class has found itself.
   *
   * @param message what to tell people
   * @param site the encoded key of the check
   * @param exception what the {@code throw} handler throws, even if it is a checked exception
   */
  public static void violated(String message, String site, Throwable exception) {
    failed(message, site, exception);
  }

  /**
   * For stored classes and plans whose checks have no key.
   *
   * @param value the value under contract
   * @param message what to report, starting with {@code nullrtc[KIND]: }
   */
  public static void nonNull(Object value, String message) {
    nonNull(value, message, null);
  }

  /**
   * For stored classes and plans whose checks have no key.
   *
   * @param message what to report, starting with {@code nullrtc[KIND]: }
   * @param exception what the {@code throw} handler throws
   */
  public static void violated(String message, Throwable exception) {
    violated(message, null, exception);
  }

  /**
   * Under the agent, test code and mocks call this with what they return.
   *
   * @param value what is returned
   * @param unused the message that every check has
   */
  public static void returnedByTest(Object value, String unused) {
    if (value == null && hasHeadroom()) {
      TestNulls.note();
    }
  }

  /**
   * Under the agent, a method that has its own answer to null calls this with that argument.
   *
   * @param value the argument
   * @param method its class and name
   */
  public static void tolerated(Object value, String method) {
    if (value == null && !(hasCounted && Repeats.OF_WITNESSES.isSettled(method)) && hasHeadroom()) {
      Echoes.witness(method);
    }
  }

  /**
   * With {@code --learn}, a method calls this before it checks its parameters.
   *
   * @param method its class, name and descriptor
   */
  public static void entered(String method) {
    Learning.entered(method);
  }

  /**
   * And this before it returns.
   *
   * @param method its class, name and descriptor
   */
  public static void returned(String method) {
    Learning.returned(method);
  }

  /** A class whose initializer overflows the stack is lost for good, so nothing is loaded without room for it. */
  private static void failed(String message, String site, Throwable exception) {
    if (learns ? Learning.isKnown(site) : hasCounted && Repeats.OF_SITES.isSettled(site)) {
      return;
    }
    if (hasHeadroom() || mayThrow()) {
      Dispatcher.dispatch(message, site, exception);
    } else if (!learns) {
      postpone(message, site);
    }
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
  private static void postpone(String message, String site) {
    try {
      synchronized (Checks.class) {
        if (postponed == null) {
          postponed = new Object[3 * MOST_POSTPONED];
        }
        int free = 0;
        while (free < postponed.length && postponed[free] != null && postponed[free] != message) {
          free += 3;
        }
        if (free < postponed.length && postponed[free] == null) {
          postponed[free] = message;
          postponed[free + 1] = site;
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
