package nullrtc.runtime.internal;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.TreeMap;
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
        holding = holding != null ? holding : new Holding();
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
    if (site.has(Site.COPIED_BY_TOOL)) {
      Copies.expect(site);
      return;
    } else if (site.has(Site.REMOVES | Site.REPLACES)) {
      upset(container, site);
      return;
    }
    Holding holding = site.has(Site.LASTING) ? holdingFor(container) : holdingOf(container);
    Callback function = site.givenCallback();
    if (function != null) {
      function.feedFrom(holding);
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
        if (holding.opened == null || holding.opened.get() != container) {
          holding.opened = new WeakReference<>(container);
        }
      } else if (container instanceof Object[]) {
        holding.doubtUnlessAllKnown((Object[]) container);
      }
    }
  }

  /** A test hands {@code container} to a method. What it has left unset in a new array is its null too. */
  static void give(Object container, Site site) {
    Holding holding = holdingOf(container);
    if (holding != null) {
      holding.extend(site);
    } else if (container instanceof Object[] && Arrays.asList((Object[]) container).contains(null)) {
      holdingFor(container).add(Holding.NO_KEY, site.after(null));
    }
  }

  /** Puts into {@code container} the nulls of the call that started then. */
  static void fill(Object container, Object key, int since, Site site) {
    if (site.has(Site.CALLS_BACK) && site.name.startsWith("forEach")) {
      // As in `items.forEach(copy::add)`. It is too late to look whether `copy` was empty.
      Holding earlier = holdingOf(container);
      if (earlier != null && earlier.latest() != null) {
        earlier.doubt();
      }
    }
    Flight flight = Flight.now() == since ? null : Flight.current();
    Trail returned = flight != null && site.has(Site.CALLS_BACK) ? flight.returnedSince(since) : null;
    if (returned != null) {
      // As in `stream.map(this::find).toList()`, where only the last null is still at hand.
      store(container, site.has(Site.LATER) ? null : key,
          site.after(Trail.guessIf(returned.site.callback().hasReturnedOthersSince(since), returned)));
    } else if (site.has(Site.LATER)) {
      HOLDINGS.put(
          container, null, new Holding(key != null ? Callback.ofObject(key) : site.givenCallback(), site, since));
    } else if (flight != null && mayHoldNull(container) && !(site.has(Site.FRESH) && holdingOf(container) != null)) {
      for (int at = flight.firstSince(since); flight.get(at) != null; at++) {
        Flight.Handed handed = flight.get(at);
        if (handed.holding != null && (site.has(Site.VIEW) || handed.holding.function != null)) {
          HOLDINGS.put(container, null, handed.holding);
        } else if (handed.holding != null) {
          copy(handed.holding, container, site);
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
      Trail trail = holding == null ? null : holding.at(site.has(Site.KEY) ? Holding.AS_KEY : Holding.keyOf(key));
      return Trail.guessIf(trail != null && !isEntryOf(container, holding), trail);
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
    if (!removes && isPlain(container) && isEmpty(container)) {
      return null;
    }
    holding.forgetRemoved(container, removes ? 1 : 0);
    boolean isLast =
        site.name.endsWith("Last") || site.name.equals("pop") || container instanceof Stack && site.name.equals("peek");
    return removes ? holding.takeOut(isLast) : isLast ? holding.picked(holding.latest()) : holding.next();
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
      return site.has(Site.REMOVES) || !isOfJdk(map) ? Trail.guessIf(true, exact)
          : !map.containsKey(key)                    ? null
          : exact != null                            ? exact
                                                     : Trail.guessIf(true, holding.next());
    } catch (RuntimeException e) {
      return exact;
    }
  }

  private static void upset(Object container, Site site) {
    Holding holding = holdingOf(container);
    if (holding == null) {
      return;
    }
    if (container instanceof ThreadLocal) {
      holding.forget(Holding.keyOfThread());
    } else if (site.name.equals("clear") || isPlain(container) && isEmpty(container)) {
      holding.clear();
    } else if (site.has(Site.REMOVES)) {
      holding.shift();
      if (container instanceof Object[]) {
        holding.doubtUnlessAllKnown((Object[]) container);
      }
    } else if (holding.latest() != null) {
      holding.shift();
      holding.doubt();
    }
  }

  private static void copy(Holding from, Object container, Site site) {
    Holding holding = holdingFor(container);
    boolean isArray = container instanceof Object[];
    // The first leaves the rest of the array as it was, and the second may pad it.
    if (isArray && site.name.equals("arraycopy")) {
      holding.doubtUnlessAllKnown((Object[]) container);
    } else if (isArray && site.name.equals("copyOfRange")) {
      holding.doubt();
    }
    holding.addAll(from, isArray && (site.name.equals("clone") || site.name.equals("copyOf")));
    if (container instanceof Stream && makesUnseenNulls(site)) {
      holding.map();
    }
  }

  /** As in {@code map(prices::get)}. What a lambda returns is observed. */
  private static boolean makesUnseenNulls(Site stage) {
    Callback function = stage.givenCallback();
    return stage.name.equals("map")
        ? function == null || function.mayHideNull
        : stage.name.equals("flatMap") || stage.name.equals("mapMulti") || stage.name.equals("gather");
  }

  private static void store(Object container, Object key, Trail trail) {
    Holding holding = holdingFor(container);
    // Neither the `clear()` of a list or map nor a library that fills a container is observed, so look before the null
    // goes in.
    if (!trail.site.has(Site.FRESH | Site.CALLS_BACK) && isPlain(container)) {
      if (isEmpty(container)) {
        holding.clear();
      } else if (holding.latest() == null && holdsNull(container)) {
        holding.doubt();
      }
    }
    int place = container instanceof ThreadLocal ? Holding.keyOfThread() : Holding.keyOf(key);
    Flight.current().displaced = place == Holding.NO_KEY ? holding.picked(holding.latest()) : holding.at(place);
    if (trail.site.has(Site.REPLACES) && !(container instanceof ThreadLocal)) {
      replace(container, holding, trail);
    } else {
      holding.add(place, trail);
    }
  }

  private static void replace(Object cell, Holding holding, Trail trail) {
    Flight flight = Flight.current();
    Trail old = flight.displaced;
    boolean mayFail = trail.site.name.equals("compareAndSet") || trail.site.name.equals("complete");
    holding.clear();
    holding.add(Holding.NO_KEY, trail);
    if (mayFail && old != null && (old.isGuess || old.start() != trail.start())) {
      holding.doubt();
    } else if (cell instanceof Map.Entry && isOfJdk(cell) && flight.openedMap != null
        && trail.site.name.equals("setValue")) {
      int key = Holding.keyOf(((Map.Entry<?, ?>) cell).getKey());
      if (isEntryOf(cell, flight.openedMap)) {
        flight.openedMap.add(key, trail);
      } else {
        // It may be an entry of that map all the same.
        Trail noted = key == Holding.NO_KEY ? null : flight.openedMap.at(key);
        if (noted != null) {
          flight.openedMap.add(key, Trail.guessIf(true, noted));
        }
        flight.openedMap.doubt();
      }
    }
  }

  /** Whether it is no view, and runs no code of the program when it is asked. */
  private static boolean isPlain(Object container) {
    Class<?> type = container.getClass();
    return type == ArrayList.class || type == LinkedList.class || type == HashMap.class || type == LinkedHashMap.class
        || type == TreeMap.class;
  }

  private static boolean isEmpty(Object plain) {
    return plain instanceof Map ? ((Map < ?, ? >) plain).isEmpty() : ((List<?>) plain).isEmpty();
  }

  private static boolean holdsNull(Object plain) {
    try {
      return plain instanceof Map ? ((Map < ?, ? >) plain).containsValue(null) : ((List<?>) plain).contains(null);
    } catch (RuntimeException e) {
      return true; // Another thread is changing it.
    }
  }

  /** A loop over one map may open another, which has the same keys. */
  private static boolean isEntryOf(Object entry, Holding holding) {
    WeakReference<Object> opened = holding.opened;
    Object map = opened == null ? null : opened.get();
    try {
      if (map != null && isPlain(map) && ((Map<?, ?>) map).size() <= Holding.LARGEST_SEARCHED) {
        for (Object own : ((Map<?, ?>) map).entrySet()) {
          if (own == entry) {
            return true;
          }
        }
      }
      return false;
    } catch (RuntimeException e) {
      return false; // Another thread is changing it.
    }
  }

  private static boolean mayHoldNull(Object container) {
    return container != null && (container instanceof Object[] || !container.getClass().isArray());
  }
}
