package nullrtc.runtime.internal;

/**
 * Handles the violations that met a full stack, on a stack of its own. It has no static initializer that could fail.
 */
final class Postponed extends Thread {
  private static volatile boolean isStarted;

  private Postponed() {
    super("nullrtc postponed violations");
    setDaemon(false);
  }

  static void begin() {
    if (!isStarted) {
      new Postponed().start();
      isStarted = true;
    }
  }

  /** It waits a moment, for a program that meets the same violation at each level as its stack unwinds. */
  @Override
  public void run() {
    try {
      Thread.sleep(10);
    } catch (InterruptedException e) {
      // All the sooner.
    }
    isStarted = false;
    handleAll();
  }

  static void handleAll() {
    Object[] all;
    String unsaved;
    synchronized (CheckHooks.class) {
      all = CheckHooks.postponed;
      CheckHooks.postponed = null;
      unsaved = CheckHooks.unsavedMessage;
      CheckHooks.unsavedMessage = null;
    }
    if (unsaved != null) {
      Dispatcher.dispatchLate(unsaved, CheckHooks.unsavedSite, null, null);
    }
    for (int at = 0; all != null && at < all.length && all[at] != null; at += CheckHooks.PARTS) {
      Dispatcher.dispatchLate((String) all[at], (String) all[at + 1], (Throwable) all[at + 2], (Trail) all[at + 3]);
    }
  }
}
