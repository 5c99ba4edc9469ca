package nullrtc.runtime;

/**
 * Decides what a violation does. Name a public class that implements this, and has a public constructor without
 * parameters, in {@code -Dnullrtc.handler=CLASS}. One instance is made, at the first violation, and serves all threads.
 */
public interface ViolationHandler {
  /**
   * Called on the violating thread for every violation, repeats included. Returning lets the program go on; an
   * exception is thrown from the failed check. Violations raised on this thread during the call are ignored. One that
   * meets a nearly full stack is handled later, on another thread.
   *
   * @param violation what was broken, where, and by whom
   */
  void handle(Violation violation);
}
