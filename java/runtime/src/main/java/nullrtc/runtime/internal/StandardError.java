package nullrtc.runtime.internal;

/** Writes to standard error without ever stopping the program. */
public final class StandardError {
  private StandardError() {}

  public static void warn(String warning) {
    print("nullrtc: warning: " + warning);
  }

  static void print(String line) {
    try {
      System.err.println(line);
    } catch (RuntimeException e) {
      // The program has put in a stream that fails, so there is nowhere left to say so.
    }
  }
}
