package nullrtc.runtime;

/** Writes to standard error without ever stopping the program. */
final class StandardError {
  private StandardError() {}

  static void warn(String warning) {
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
