package app;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs the tests of the programs from one seed up to another. */
final class TestDriver {
  static final ExecutorService SECOND_THREAD = Executors.newSingleThreadExecutor();

  interface Trip {
    void make() throws Exception;
  }

  /** An exception goes where it would if it ended the thread. */
  static void attempt(Trip trip) {
    try {
      trip.make();
    } catch (Exception e) {
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
    }
  }

  public static void main(String[] seeds) throws Exception {
    try {
      for (long seed = Long.parseLong(seeds[0]); seed < Long.parseLong(seeds[1]); seed++) {
        System.out.println("program " + seed);
        Class.forName("app.Test" + seed).getDeclaredMethod("run").invoke(null);
      }
    } finally {
      SECOND_THREAD.shutdown();
      World.WORKER.shutdown();
    }
  }
}
