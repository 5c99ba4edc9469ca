package nullrtc.runtime;

import nullrtc.runtime.internal.CheckHooks;

/** What instrumented classes call. Their class files name these methods, so the signatures never change. */
public final class Checks {
  private Checks() {}

  /**
   * Reports a violation if {@code value} is null.
   *
   * @param value the value under contract
   * @param message what to tell people
   * @param site the encoded key of the check
   */
  public static void nonNull(Object value, String message, String site) {
    CheckHooks.nonNull(value, message, site);
  }

  /**
   * Reports a violation that the instrumented class has found itself.
   *
   * @param message what to tell people
   * @param site the encoded key of the check
   * @param exception what the {@code throw} handler throws, even if it is a checked exception
   */
  public static void violated(String message, String site, Throwable exception) {
    CheckHooks.violated(message, site, exception);
  }
}
