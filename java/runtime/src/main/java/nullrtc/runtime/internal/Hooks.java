package nullrtc.runtime.internal;

import java.util.List;

/**
 * What the observations in a followed class call.
 *
 * <p>A {@code trail} is the {@link Trail} of a value, and is null if the value is an object. So each hook starts with a
 * test that passes nearly always. {@code sites} and {@code number} name the observation's {@link Site}. {@code since}
 * is what {@link #now} said when the call started.
 */
public final class Hooks {
  private Hooks() {}

  public static Object literal(String sites, int number) {
    return Site.of(sites, number).after(null);
  }

  public static Object parameter(Object value, String sites, int number) {
    return value != null ? null : arrived(Site.of(sites, number));
  }

  public static Object fieldRead(Object holder, Object value, String sites, int number) {
    return value != null ? null : offered(Fields.read(holder, Site.of(sites, number)));
  }

  public static void fieldWrite(Object holder, Object trail, String sites, int number) {
    if (trail != null) {
      Fields.write(holder, extended(trail, sites, number));
    }
  }

  public static Object elementRead(Object array, int index, Object value, String sites, int number) {
    return value != null ? null : extended(Containers.elementOf(array, index), sites, number);
  }

  public static void elementWrite(Object array, int index, Object trail, String sites, int number) {
    if (trail != null && array != null) {
      Containers.holdingFor(array).add(index, extended(trail, sites, number));
    }
  }

  public static void returned(Object trail, String sites, int number) {
    if (trail != null) {
      Flight.current().giveBack(extended(trail, sites, number));
    }
  }

  public static Object step(Object trail, String sites, int number) {
    return trail == null ? null : extended(trail, sites, number);
  }

  public static void captured(Object trail, String sites, int number) {
    if (trail != null) {
      Site site = Site.of(sites, number);
      site.capture().capture(site.after((Trail) trail));
    }
  }

  public static void crashes(Object trail, String sites, int number) {
    if (trail != null) {
      Crashes.note((Trail) trail, Site.of(sites, number));
    }
  }

  /** It reads first, so that threads do not fight over the cache line. */
  public static void reached(int probe) {
    if (!Reach.PROBES[probe]) {
      Reach.PROBES[probe] = true;
    }
  }

  public static int now() {
    return Flight.now();
  }

  public static void argument(Object trail, String sites, int number) {
    if (trail != null) {
      Site site = Site.of(sites, number);
      Flight.current().hand(site, offered(site.after((Trail) trail)), null);
    }
  }

  public static void open(Object container, String sites, int number) {
    if (container != null) {
      Containers.open(container, Site.of(sites, number));
    }
  }

  public static void give(Object container, String sites, int number) {
    Holding holding = Containers.holdingOf(container);
    if (holding != null) {
      holding.extend(Site.of(sites, number));
    }
  }

  public static void fill(Object container, Object key, int since, String sites, int number) {
    if (container != null) {
      Containers.fill(container, key, since, Site.of(sites, number));
    }
  }

  public static void setField(Object target, Object name, int since, String sites, int number) {
    Trail handed = now() == since ? null : Flight.current().handedSince(since);
    if (handed != null) {
      Fields.writeByName(target, name, Site.of(sites, number).after(handed));
    }
  }

  public static Object result(Object value, Object container, Object key, int since, String sites, int number) {
    if (value != null) {
      ended(since);
      return null;
    }
    return resulted(container, key, since, Site.of(sites, number));
  }

  public static Object element(Object value, Object list, int index, int since, String sites, int number) {
    return result(value, list, value == null ? (Object) index : null, since, sites, number);
  }

  /** The wrapper of a method reference gets a result, and returns it. */
  public static void reference(int since, Object value, String sites, int number) {
    if (value == null) {
      Flight.current().giveBack((Trail) result(null, null, null, since, sites, number));
    }
  }

  public static void ended(int since) {
    if (now() != since) {
      Flight.current().end(since);
    }
  }

  public static void tap(Object object, String sites, int number) {
    Site site = Site.of(sites, number);
    if (object != null && site.has(Site.MADE_BY_TOOL)) {
      Fields.madeByTool(object, site.after(null));
    } else if (object != null && site.has(Site.COPIED_BY_TOOL)) {
      Fields.copiedByTool(object);
    } else if (object != null && site.has(Site.FAILURE)) {
      Failures.explain(object instanceof Throwable ? (Throwable) object : RunningTests.failureIn(object));
    } else if (object != null) {
      RunningTests.tell(object, site);
    }
  }

  public static void entered(String method) {
    Learning.entered(method);
  }

  public static void left(String method) {
    Learning.left(method);
  }

  private static Trail arrived(Site site) {
    Trail trail = Arrivals.at(site);
    if (site.guardKey != null && !trail.isSettled) {
      CheckHooks.guarded(trail);
    }
    return offered(trail);
  }

  private static Trail resulted(Object container, Object key, int since, Site site) {
    Flight flight = Flight.current();
    Trail source = flight.returnedSince(since);
    // A library's check tells of any null that it returns, even one that the library then deals with.
    if (source != null && source.site.code == Code.LIBRARY && !source.site.method.equals(site.name)) {
      source = null;
    }
    if (source == null && site.has(Site.FRESH) && flight.handedSince(since) != null) {
      source = flight.displaced;
    } else if (source == null && container instanceof List && key instanceof Integer) {
      source = Containers.elementOf((List<?>) container, (Integer) key);
    } else if (source == null && container != null) {
      source = Containers.take(container, key, site);
    }
    if (source == null && !site.has(Site.FRESH)) {
      source = flight.handedSince(since);
    }
    flight.end(since);
    return offered(site.after(source));
  }

  private static Trail extended(Object trail, String sites, int number) {
    return offered(Site.of(sites, number).after((Trail) trail));
  }

  /** Leaves the trail for the check that comes next, or notes the crash that does. */
  private static Trail offered(Trail trail) {
    if (trail.site.has(Site.CHECKED)) {
      Flight.current().checked = trail;
    } else if (trail.site.crashLine != 0) {
      Crashes.note(trail, trail.site);
    }
    return trail;
  }
}
