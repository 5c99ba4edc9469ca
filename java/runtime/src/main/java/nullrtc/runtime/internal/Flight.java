package nullrtc.runtime.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The nulls that one thread is carrying into calls, and out of them. */
final class Flight {
  private static final ThreadLocal<Flight> OF_THREAD = new ThreadLocal<>();
  private static final Set<Flight> ALL = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  /** Ticks for each null that takes off. A call during which it stands still has nothing to clear up. */
  private static final AtomicInteger CLOCK = new AtomicInteger();
  /** A call that ends with an exception leaves its nulls behind, so the oldest are dropped. */
  private static final int MOST_HANDED = 1024;

  /** A null argument of a call that is under way, or a container with nulls that the call may use. */
  static final class Handed {
    Site site;
    /** One of these two is null. */
    Trail trail;
    Holding holding;
    int time;
    /** Whether a followed method has received it. */
    boolean isTaken;
    /** Whether a mock or a fake has received it, and no method with checks of its own. */
    boolean isWithDouble;
    /** A parameter whose null is known not to be this one. */
    Site refusedBy;
  }

  private Handed[] handed = new Handed[4];
  private int count;
  /** What a method has returned, as long as no followed caller has taken it up. */
  Trail returned;
  int returnedAt;
  /** The trail of the value that a check is about to test. */
  Trail checked;
  /** The null that was in a container before the one that this thread has last put there. */
  Trail displaced;
  /** The nulls of the map that this thread has last opened. Its entries do not know their map. */
  Holding openedMap;

  static Flight current() {
    Flight flight = OF_THREAD.get();
    if (flight == null) {
      flight = new Flight();
      OF_THREAD.set(flight);
      ALL.add(flight);
    }
    return flight;
  }

  /** The nulls that a call of {@code callee} at {@code place} was handed, if it ended in an exception. */
  static List<Trail> abandonedAt(StackTraceElement place, String callee) {
    List<Trail> trails = current().handedTo(place, callee);
    if (trails.isEmpty()) {
      for (Flight other : ALL.toArray(new Flight[0])) {
        trails.addAll(other.handedTo(place, callee));
      }
    }
    return trails;
  }

  /** A null that a mock has returned on any thread, and that no followed caller has taken up. */
  static Trail leftByMockSince(int since) {
    for (Flight any : ALL.toArray(new Flight[0])) {
      Trail returned = any.returnedSince(since);
      if (returned != null && returned.site.code == Code.TOOL) {
        return returned;
      }
    }
    return null;
  }

  /** A parameter that is declared nullable is no cause, though many maps refuse a null key all the same. */
  private List<Trail> handedTo(StackTraceElement place, String callee) {
    List<Trail> trails = new ArrayList<>();
    for (Handed it : Arrays.copyOf(handed, count)) {
      if (it != null && it.site.name.equals(callee) && Crashes.isSame(it.site.place(), place)
          && (it.site.promise != Site.Promise.NULLABLE || it.site.name.equals("get")
              || it.site.name.equals("containsKey"))) {
        trails.addAll(it.trail != null ? Collections.singleton(it.trail) : it.holding.all());
        // As for `Collectors.toMap`, which may have refused what a function returned.
        Trail rival = returnedSince(it.time);
        trails.addAll(rival != null ? Collections.singleton(rival) : Collections.emptySet());
      }
    }
    return trails;
  }

  static int now() {
    return CLOCK.get();
  }

  /** The clock wraps around. */
  static boolean isAfter(int time, int other) {
    return time - other > 0;
  }

  void hand(Site site, Trail trail, Holding holding) {
    if (count == MOST_HANDED) {
      handed = Arrays.copyOfRange(handed, MOST_HANDED / 2, MOST_HANDED + MOST_HANDED / 2);
      count = MOST_HANDED / 2;
    } else if (count == handed.length) {
      handed = Arrays.copyOf(handed, 2 * count);
    }
    Handed next = handed[count] != null ? handed[count] : new Handed();
    next.site = site;
    next.trail = trail;
    next.holding = holding;
    next.time = CLOCK.incrementAndGet();
    next.isTaken = next.isWithDouble = false;
    next.refusedBy = null;
    handed[count++] = next;
  }

  void giveBack(Trail trail) {
    returned = trail;
    returnedAt = CLOCK.incrementAndGet();
    trail.site.callback().noteReturn(trail);
    if (trail.site.callbackOfClass != null) {
      trail.site.callbackOfClass.noteReturn(trail);
    }
  }

  /** Forgets the nulls of the call that started then, and reports those with which it broke a double's promise. */
  void end(int since) {
    int first = firstSince(since);
    while (count > first) {
      Handed last = handed[--count];
      if (last.isWithDouble && last.site.guardKey != null && last.trail.site == last.site && !last.trail.isSettled) {
        CheckHooks.guarded(last.trail);
      }
    }
    if (isAfter(returnedAt, since)) {
      returned = null;
    }
  }

  void meetMock() {
    for (int at = count - 1; isOfInnermostCall(at); at--) {
      handed[at].isWithDouble |= !handed[at].isTaken;
    }
  }

  void clear() {
    count = 0;
    returned = null;
    openedMap = null;
  }

  Trail returnedSince(int since) {
    return isAfter(returnedAt, since) ? returned : null;
  }

  /** The last null argument of the call that started then, unless a followed method has received it. */
  Trail handedSince(int since) {
    for (int at = count - 1; at >= 0 && isAfter(handed[at].time, since); at--) {
      if (handed[at].trail != null && !handed[at].isTaken && !handed[at].site.has(Site.KEY)) {
        return handed[at].trail;
      }
    }
    return null;
  }

  /** The place of the first thing that the call which started then was handed. */
  int firstSince(int since) {
    int first = count;
    while (first > 0 && isAfter(handed[first - 1].time, since)) {
      first--;
    }
    return first;
  }

  /** Null past the last. */
  Handed get(int place) {
    return place < count ? handed[place] : null;
  }

  /** The argument of the innermost call that has the name and the place of {@code parameter}. */
  Handed argumentFor(Site parameter) {
    for (int at = count - 1; isOfInnermostCall(at); at--) {
      Handed it = handed[at];
      if (it.trail != null && !it.isTaken && it.site.index == parameter.index && it.site.count == parameter.count
          && it.site.name == parameter.name) {
        return it;
      }
    }
    return null;
  }

  /** What the innermost call may pass on to {@code parameter} under another name. Arguments keep their order. */
  Handed candidateFor(Site parameter) {
    Handed found = null;
    for (int at = count - 1; isOfInnermostCall(at); at--) {
      Handed it = handed[at];
      if (!it.isTaken && it.refusedBy != parameter && (it.trail != null || it.site.has(Site.CALLS_BACK))) {
        if (it.trail != null && it.site.count - it.site.index == parameter.count - parameter.index) {
          return it;
        }
        found = found != null ? found : it;
      }
    }
    return found;
  }

  /** A null argument of the innermost call, if a library's check has found it. */
  Trail refusedByLibrary() {
    for (int at = count - 1; isOfInnermostCall(at); at--) {
      if (handed[at].trail != null && !handed[at].trail.site.isObserved) {
        return handed[at].trail;
      }
    }
    return null;
  }

  private boolean isOfInnermostCall(int at) {
    return at >= 0 && (at == count - 1 || handed[at].site.isInSameCallAs(handed[count - 1].site));
  }
}
