package nullrtc.runtime.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A lambda or a method, where nulls must reach it or leave it across threads.
 *
 * <p>Its code cannot tell which of its objects is running, so it has the latest null of all of them. Where they
 * differ, that is a guess.
 */
final class Callback {
  private static final Map<String, Callback> BY_NAME = new ConcurrentHashMap<>();

  /** Whether it is a method that returns an object. It may be a library's, whose nulls come unobserved. */
  final boolean mayHideNull;
  private volatile Trail returned;
  /**
   * When it last returned a null, a null that differs from the one before, and one of another birth than the latest.
   */
  private int returnedAt;
  private int changedAt;
  private volatile int otherAt;
  private volatile boolean hasReturnedOthers;
  private volatile boolean hasCapturedOthers;
  private volatile boolean hasHadOtherFeeds;
  /** The nulls of the stream or future to which it was last given. */
  volatile Holding feed;
  /** For a value that a lambda captures: the latest null, and that of each thread. */
  private final Holding captured = new Holding();

  private Callback(String name) {
    mayHideNull = name.endsWith(";");
  }

  static Callback named(String name) {
    Callback made = new Callback(name);
    Callback first = BY_NAME.putIfAbsent(name, made);
    return first != null ? first : made;
  }

  /** A lambda's object tells only which class it was written in, so it stands with all the others there. */
  static Callback ofObject(Object function) {
    String name = function.getClass().getName();
    return named(name.contains("$$Lambda") ? name.substring(0, name.indexOf("$$Lambda")) : name);
  }

  void noteReturn(Trail trail) {
    int before = returnedAt;
    returnedAt = Flight.now();
    if (returned != trail) {
      change(trail, before);
    }
  }

  private synchronized void change(Trail trail, int before) {
    if (returned != null && returned.start() != trail.start()) {
      otherAt = Flight.isAfter(before, changedAt) ? before : changedAt;
      hasReturnedOthers = true;
    }
    changedAt = Flight.now();
    returned = trail;
  }

  Trail returnedSince(int since) {
    Trail latest = returned;
    return Trail.guessIf(hasReturnedOthersSince(since), latest);
  }

  boolean hasReturnedSince(int since) {
    return returned != null && Flight.isAfter(returnedAt, since);
  }

  boolean hasReturnedOthersSince(int since) {
    return hasReturnedOthers && Flight.isAfter(otherAt, since);
  }

  void feedFrom(Holding holding) {
    if (feed != holding) {
      hasHadOtherFeeds |= feed != null;
      feed = holding;
    }
  }

  Trail nextFrom(Holding holding) {
    return Trail.guessIf(hasHadOtherFeeds, holding.next());
  }

  void capture(Trail trail) {
    synchronized (captured) {
      Trail last = captured.latest();
      if (last != null && last.start() != trail.start()) {
        hasCapturedOthers = true;
      }
      captured.add(Holding.keyOfThread(), trail);
    }
  }

  /** Most lambdas run on the thread that has made them. */
  Trail captured() {
    Trail own = captured.at(Holding.keyOfThread());
    Trail likeliest = own != null ? own : captured.latest();
    return Trail.guessIf(hasCapturedOthers, likeliest);
  }
}
