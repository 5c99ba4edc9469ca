package app;

/** Catches one null until HotSpot throws an exception without a stack, and then dies of another at the same line. */
public class Hot {
  static int measure(String text) {
    return text.length();
  }

  public static void main(String[] arguments) {
    for (int turn = 0; turn < 1_000_000; turn++) {
      try {
        measure(turn % 100 == 0 ? null : "tea");
      } catch (NullPointerException e) {
        if (e.getStackTrace().length == 0) {
          break;
        }
      }
    }
    measure(System.getProperty("no such property"));
  }
}
