package nullrtc.runtime.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A lambda or a method, where nulls must reach it or leave it across threads.
 *
 * <p>Its code cannot tell which of its objects is running, so it has the latest null of all of them.
 */
final class Callback {
  private static final Map<String, Callback> BY_NAME = new ConcurrentHashMap<>();

  private volatile Trail returned;
  /** The nulls of the stream or future to which it was last given. */
  volatile Holding feed;
  /** For a value that a lambda captures: the latest null, and that of each thread. */
  private final Holding captured = new Holding(null);

  static Callback named(String name) {
    Callback made = new Callback();
    Callback first = BY_NAME.putIfAbsent(name, made);
    return first != null ? first : made;
  }

  void noteReturn(Trail trail) {
    if (returned != trail) {
      returned = trail;
    }
  }

  Trail returned() {
    return returned;
  }

  void capture(Trail trail) {
    captured.add(Holding.keyOfThread(), trail);
  }

  /** Most lambdas run on the thread that has made them. */
  Trail captured() {
    Trail own = captured.at(Holding.keyOfThread());
    return own != null ? own : captured.latest();
  }
}
