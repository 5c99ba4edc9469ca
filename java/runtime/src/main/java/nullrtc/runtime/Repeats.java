package nullrtc.runtime;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Counts how often a place has been looked at to no purpose, so that a null in a hot loop stops costing a walk of the
 * stack. The first few are looked at all the same, to link their echoes.
 */
final class Repeats {
  /** Checks that blame their own place, and are logged as the program's or a library's. No repeat can say more. */
  static final Repeats OF_SITES = new Repeats(16);
  /** Tested parameters whose null did not come from a test. */
  static final Repeats OF_WITNESSES = new Repeats(256);

  private final Map<String, AtomicInteger> counts = new ConcurrentHashMap<>();
  private final int enough;

  private Repeats(int enough) {
    this.enough = enough;
  }

  void count(String place) {
    counts.computeIfAbsent(place, unused -> new AtomicInteger()).incrementAndGet();
    Checks.hasCounted = true;
  }

  boolean isSettled(String place) {
    AtomicInteger count = place == null ? null : counts.get(place);
    return count != null && count.get() >= enough;
  }
}
