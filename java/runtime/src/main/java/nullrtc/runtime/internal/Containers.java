package nullrtc.runtime.internal;

import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.stream.Stream;

/** The trails of the nulls that lie in arrays, and in the JDK's collections, streams and futures. */
final class Containers {
  private static final WeakTable<Void, Holding> HOLDINGS = new WeakTable<Void, Holding>() {
    @Override
    int spareness(Holding holding) {
      Trail latest = holding.latest();
      return latest != null ? latest.spareness() : Integer.MAX_VALUE >> (holding.function == null ? 16 : 8);
    }
  };

  private Containers() {}

  /** Null if it is known to hold no null. */
  static Holding holdingOf(Object container) {
    return mayHoldNull(container) ? HOLDINGS.get(container, null) : null;
  }

  static Holding holdingFor(Object container) {
    Holding holding = HOLDINGS.get(container, null);
    if (holding == null) {
      synchronized (HOLDINGS) {
        holding = HOLDINGS.get(container, null);
        holding = holding != null ? holding : new Holding(null);
        HOLDINGS.put(container, null, holding);
      }
    }
    return holding;
  }

  /** Null for an element that no followed code has written. */
  static Trail elementOf(Object array, int index) {
    Holding holding = HOLDINGS.get(array, null);
    return holding == null ? null : holding.inArrayAt(index);
  }

  /** Lets the call that comes next copy the nulls of {@code container}, or hand them to a function. */
  static void open(Object container, Site site) {
    Holding holding = site.has(Site.LASTING) ? holdingFor(container) : holdingOf(container);
    Callback function = site.givenCallback();
    if (function != null && function.feed != holding) {
      function.feed = holding;
    }
    // What a function has returned before is nothing that this stream hands on.
    if (container instanceof Stream) {
      Flight.current().returned = null;
    }
    if (holding != null) {
      Flight flight = Flight.current();
      holding.rewind(container);
      flight.hand(site, null, holding);
      if (container instanceof Map) {
        flight.openedMap = holding;
      }
    }
  }

  /** Puts into {@code container} the nulls of the call that started then. */
  static void fill(Object container, Object key, int since, Site site) {
    Flight flight = Flight.now() == since ? null : Flight.current();
    Trail returned = flight != null && site.has(Site.CALLS_BACK) ? flight.returnedSince(since) : null;
    if (returned != null) {
      store(container, key, site.after(returned));
    } else if (site.has(Site.LATER)) {
      HOLDINGS.put(container, null, new Holding(site.givenCallback()));
    } else if (flight != null && mayHoldNull(container) && !(site.has(Site.FRESH) && holdingOf(container) != null)) {
      for (int at = flight.firstSince(since); flight.get(at) != null; at++) {
        Flight.Handed handed = flight.get(at);
        if (handed.holding != null && (site.has(Site.VIEW) || handed.holding.function != null)) {
          HOLDINGS.put(container, null, handed.holding);
        } else if (handed.holding != null) {
          holdingFor(container).addAll(handed.holding);
        } else if (handed.site.has(Site.KEY)) {
          holdingFor(container).add(Holding.AS_KEY, site.after(handed.trail));
        } else if (!handed.isTaken) {
          store(container, key, site.after(handed.trail));
        }
      }
    }
  }

  /** The trail of the null that a call has got from {@code container}, or null if it held none there. */
  static Trail take(Object container, Object key, Site site) {
    Holding holding = HOLDINGS.get(container, null);
    if (holding == null && container instanceof Map.Entry && isOfJdk(container)) {
      holding = Flight.current().openedMap;
      key = ((Map.Entry<?, ?>) container).getKey();
      return holding == null ? null : holding.at(site.has(Site.KEY) ? Holding.AS_KEY : Holding.keyOf(key));
    }
    if (holding == null) {
      return null;
    } else if (site.has(Site.KEY)) {
      return holding.at(Holding.AS_KEY);
    } else if (container instanceof ThreadLocal) {
      return holding.at(Holding.keyOfThread());
    } else if (container instanceof Map) {
      return valueOf((Map<?, ?>) container, key, holding, site);
    }
    boolean removes = site.has(Site.REMOVES) && !site.has(Site.FRESH);
    holding.forgetRemoved(container, removes ? 1 : 0);
    boolean isLast =
        site.name.endsWith("Last") || site.name.equals("pop") || container instanceof Stack && site.name.equals("peek");
    return removes ? holding.takeOut(isLast) : isLast ? holding.latest() : holding.next();
  }

  /** The trail of the null at {@code index}, or null if the list is not known to hold one. */
  static Trail elementOf(List<?> list, int index) {
    Holding holding = HOLDINGS.get(list, null);
    return holding == null ? null : holding.inListAt(list, index);
  }

  static boolean isOfJdk(Object object) {
    return object.getClass().getClassLoader() == null;
  }

  /**
   * A map also answers null for a key that it lacks. Only one of the JDK is asked again, since a mock would count it.
   */
  private static Trail valueOf(Map<?, ?> map, Object key, Holding holding, Site site) {
    Trail exact = holding.at(Holding.keyOf(key));
    try {
      return site.has(Site.REMOVES) || !isOfJdk(map) ? exact
          : !map.containsKey(key)                    ? null
          : exact != null                            ? exact
                                                     : holding.next();
    } catch (RuntimeException e) {
      return exact;
    }
  }

  private static void store(Object container, Object key, Trail trail) {
    Holding holding = holdingFor(container);
    int place = container instanceof ThreadLocal ? Holding.keyOfThread() : Holding.keyOf(key);
    Flight.current().displaced = place == Holding.NO_KEY ? holding.latest() : holding.at(place);
    if (trail.site.has(Site.REPLACES) && !(container instanceof ThreadLocal)) {
      holding.clear();
    }
    holding.add(place, trail);
  }

  private static boolean mayHoldNull(Object container) {
    return container != null && (container instanceof Object[] || !container.getClass().isArray());
  }
}
