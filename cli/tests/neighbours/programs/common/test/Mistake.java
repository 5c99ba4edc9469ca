package app;

import java.util.concurrent.Callable;

final class Mistake {
  /** Prints the violation that the action ends in, however a framework wraps it. */
  static void make(Callable<?> action) {
    try {
      action.call();
      System.out.println("caught: nothing");
    } catch (Exception thrown) {
      Throwable cause = thrown;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      System.out.println("caught: " + cause.getMessage());
    }
  }
}
