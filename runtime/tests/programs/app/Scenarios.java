package app;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import nullrtc.runtime.Checks;

/** Runs the method that the first argument names, then prints "done". */
public class Scenarios {
  public static void main(String[] args) throws Exception {
    Scenarios.class.getDeclaredMethod(args[0]).invoke(null);
    System.out.println("done");
  }

  static void twoFindingsTwice() {
    for (int i = 0; i < 2; i++) {
      Checks.nonNull(null, "nullrtc[field-read]: first", READ);
      Checks.nonNull(null, "nullrtc[field-read]: second", READ);
    }
  }

  static void kinds() {
    Checks.nonNull(null, "the site", "method-return.app/Scenarios.kinds.()V..return");
    Checks.nonNull(null, "the inherited method", "bridge-return.app/Scenarios.join.()V..return......legacy/Old$Inner");
    nullrtc$check("the site", "constructor-commit.app/Scenarios.<init>...field", new IllegalStateException());
    nullrtc$check("the caller", "boundary-receiver-use.app/Scenarios.kinds.()V..receiver", new IllegalStateException());
  }

  static void exceptions() {
    try {
      Checks.nonNull(null, "nullrtc[field-read]: null", READ);
    } catch (NullPointerException e) {
      System.out.println(e);
    }
    Exception checked = new IOException();
    try {
      nullrtc$check("nullrtc[field-read]: checked", READ, checked);
    } catch (Exception e) {
      System.out.println("same: " + (e == checked));
    }
  }

  static void oddText() {
    Checks.nonNull(null, "nullrtc[field-read]: \"\\\n\0 é 😀 \u2028 \ud800 \udc00", READ);
  }

  static void passing() {
    com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long thread = Thread.currentThread().getId();
    Checks.nonNull(threads, "nullrtc[field-read]: loads the class, which allocates", READ);
    long before = threads.getThreadAllocatedBytes(thread);
    for (int i = 0; i < 1_000_000; i++) {
      Checks.nonNull(threads, "nullrtc[field-read]: passes", READ);
    }
    System.out.println("bytes per 100 checks: " + (threads.getThreadAllocatedBytes(thread) - before) / 10_000);
  }

  static void millionRepeats() {
    for (int i = 0; i < 1_000_000; i++) {
      Callers.take(null);
    }
  }

  static void endlessFindings() {
    for (int i = 0; i < 100_100; i++) {
      Checks.nonNull(null, "nullrtc[field-read]: " + i, READ);
    }
  }

  static void interrupted() {
    Thread.currentThread().interrupt();
    twoFindingsTwice();
    System.out.println("interrupted: " + Thread.interrupted());
  }

  /** Eight threads race to report the same 100 findings, each longer than any stream's buffer. */
  static void threads() throws InterruptedException {
    String padding = String.join("", Collections.nCopies(10_000, "x"));
    Consumer<Integer> report = number -> Checks.nonNull(null, "nullrtc[field-read]: " + number + padding, READ);
    List<Thread> threads = new ArrayList<>();
    for (int t = 0; t < 8; t++) {
      int start = t * 12;
      threads.add(new Thread(() -> {
        for (int i = 0; i < 100; i++) {
          report.accept((start + i) % 100);
        }
      }));
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private static void nullrtc$check(String message, String key, Throwable exception) {
    Checks.violated(message, key, exception);
  }

  static final String READ = "field-read.app/Scenarios.run.()V..field.app/Scenarios.name";
}
