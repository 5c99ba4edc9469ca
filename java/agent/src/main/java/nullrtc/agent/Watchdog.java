package nullrtc.agent;

/** Ends the helper when it hangs, and when the JVM shuts down. */
final class Watchdog extends Thread {
  static final int PATIENCE_SECONDS = 10;

  private final Helper helper;

  private Watchdog(Helper helper) {
    super("nullrtc watchdog");
    this.helper = helper;
    setDaemon(true);
  }

  static void watch(Helper helper) {
    new Watchdog(helper).start();
    Runtime.getRuntime().addShutdownHook(new AtExit(helper));
  }

  /** Counts its own rounds and not the time, so that a suspended machine does not look like a hung helper. */
  @Override
  public void run() {
    long seen = 0;
    int stalled = 0;
    while (helper.isUsable()) {
      if (!pause(1000)) {
        continue;
      }
      long progress = helper.progress();
      stalled = progress == seen && progress % 2 == 1 ? stalled + 1 : 0;
      seen = progress;
      if (stalled == PATIENCE_SECONDS) {
        helper.killAsHung();
      }
    }
  }

  /** False if it was cut short, as by a program that interrupts every thread. */
  private static boolean pause(int millis) {
    try {
      Thread.sleep(millis);
      return true;
    } catch (InterruptedException e) {
      return false;
    }
  }

  /** HotSpot puts off its exit by 300 ms while a thread is in native code, as the one that waits for a child is. */
  private static final class AtExit extends Thread {
    private static final int QUIET_MILLIS = 5;
    private static final int MOST_ROUNDS = 300 / QUIET_MILLIS;

    private final Helper helper;

    AtExit(Helper helper) {
      super("nullrtc exit");
      this.helper = helper;
    }

    /** The program's own hooks may be loading classes. */
    @Override
    public void run() {
      for (int round = 0; round < MOST_ROUNDS; round++) {
        long before = helper.progress();
        pause(QUIET_MILLIS);
        if (helper.progress() == before) {
          helper.stop();
          return;
        }
      }
    }
  }
}
