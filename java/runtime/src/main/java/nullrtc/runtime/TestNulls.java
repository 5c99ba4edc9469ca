package nullrtc.runtime;

/**
 * Knows the line that a test double has last handed null to, on each thread.
 *
 * <p>Under the agent, test code and the handlers of mocking libraries say so themselves. Without it only Mockito is
 * known, which can be asked afterwards.
 */
final class TestNulls {
  private static final ThreadLocal<StackTraceElement> RECEIVER = new ThreadLocal<>();
  private static volatile boolean areWatched;

  private TestNulls() {}

  static void note() {
    areWatched = true;
    // A result of null would make the walk start over.
    CallStack.inspect(frames -> {
      RECEIVER.set(receiver(frames));
      return frames;
    });
  }

  /** Whether the line of {@code blamed} has just got null from a test double. Each such null counts once. */
  static boolean cameTo(Frame blamed, SiteKey key) {
    if (!areWatched) {
      return LastMockCall.gaveNullTo(blamed, key);
    }
    boolean came = blamed.place().equals(RECEIVER.get());
    if (came) {
      RECEIVER.set(null);
    }
    return came;
  }

  private static StackTraceElement receiver(Frames frames) {
    int depth = Relays.callerOf(frames, 0);
    // An inline mock is the real class, with the advice at the start of each method.
    if (depth > 0 && frames.get(depth - 1).className().endsWith(".MockMethodAdvice")) {
      depth = Relays.callerOf(frames, depth);
    }
    // As when `Optional.orElseGet` calls a test's lambda.
    while (depth > 0 && frames.get(depth).root().startsWith("jrt:")) {
      depth = Relays.callerOf(frames, depth);
    }
    return depth > 0 ? frames.get(depth).place() : null;
  }
}
