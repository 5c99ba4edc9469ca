package app;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs the tests of the programs from one seed up to another. */
final class TestDriver {
  static final ExecutorService SECOND_THREAD = Executors.newSingleThreadExecutor();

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
