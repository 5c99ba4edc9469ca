package nullrtc.runtime;

/** What instrumented classes call. Their class files name these methods, so the signatures never change. */
public final class Checks {
  private Checks() {}

  /**
   * Reports a violation if {@code value} is null.
   *
   * @param value the value under contract
   * @param message what to report, starting with {@code nullrtc[KIND]: }
   */
  public static void nonNull(Object value, String message) {
    if (value == null) {
      Dispatcher.dispatch(message, null);
    }
  }

  /**
   * Reports a violation that the instrumented class has found itself.
   *
   * @param message what to report, starting with {@code nullrtc[KIND]: }
   * @param exception what the {@code throw} handler throws, even if it is a checked exception
   */
  public static void violated(String message, Throwable exception) {
    Dispatcher.dispatch(message, exception);
  }
}
