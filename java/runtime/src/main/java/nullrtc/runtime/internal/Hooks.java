package nullrtc.runtime.internal;

import static nullrtc.runtime.internal.Follower.follow;

/**
 * What the observations in a followed class call.
 *
 * <p>A {@code trail} is the {@link Trail} of a value, and is null if the value is an object. So each hook starts with a
 * test that passes nearly always, and is short enough for any JIT to inline. {@code sites} and {@code number} name the
 * observation's {@link Site}. {@code since} is what {@link #now} said when the call started.
 */
public final class Hooks {
  private Hooks() {}

  public static Object literal(String sites, int number) {
    return follow(number | Follower.LITERAL, null, null, 0, sites);
  }

  public static Object parameter(Object value, String sites, int number) {
    return value != null ? null : follow(number | Follower.PARAMETER, null, null, 0, sites);
  }

  public static Object fieldRead(Object holder, Object value, String sites, int number) {
    return value != null ? null : follow(number | Follower.FIELD_READ, holder, null, 0, sites);
  }

  public static void fieldWrite(Object holder, Object trail, String sites, int number) {
    if (trail != null) {
      follow(number | Follower.FIELD_WRITE, holder, trail, 0, sites);
    }
  }

  public static Object elementRead(Object array, int index, Object value, String sites, int number) {
    return value != null ? null : follow(number | Follower.ELEMENT_READ, array, null, index, sites);
  }

  public static void elementWrite(Object array, int index, Object trail, String sites, int number) {
    if (trail != null && array != null) {
      follow(number | Follower.ELEMENT_WRITE, array, trail, index, sites);
    }
  }

  public static void returned(Object trail, String sites, int number) {
    if (trail != null) {
      follow(number | Follower.RETURNED, null, trail, 0, sites);
    }
  }

  public static Object step(Object trail, String sites, int number) {
    return trail == null ? null : follow(number | Follower.STEP, null, trail, 0, sites);
  }

  public static void captured(Object trail, String sites, int number) {
    if (trail != null) {
      follow(number | Follower.CAPTURED, null, trail, 0, sites);
    }
  }

  public static void crashes(Object trail, String sites, int number) {
    if (trail != null) {
      follow(number | Follower.CRASHES, null, trail, 0, sites);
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
      follow(number | Follower.ARGUMENT, null, trail, 0, sites);
    }
  }

  public static void open(Object container, String sites, int number) {
    if (container != null) {
      follow(number | Follower.OPEN, container, null, 0, sites);
    }
  }

  public static void give(Object container, String sites, int number) {
    if (container != null) {
      follow(number | Follower.GIVE, container, null, 0, sites);
    }
  }

  public static void fill(Object container, Object key, int since, String sites, int number) {
    if (container != null) {
      follow(number | Follower.FILL, container, key, since, sites);
    }
  }

  public static void setField(Object target, Object name, int since, String sites, int number) {
    if (now() != since) {
      follow(number | Follower.SET_FIELD, target, name, since, sites);
    }
  }

  public static Object result(Object value, Object container, Object key, int since, String sites, int number) {
    if (value != null) {
      ended(since);
      return null;
    }
    return follow(number | Follower.RESULT, container, key, since, sites);
  }

  public static Object element(Object value, Object list, int index, int since, String sites, int number) {
    if (value != null) {
      ended(since);
      return null;
    }
    return follow(number | Follower.RESULT, list, index, since, sites);
  }

  /** The wrapper of a method reference gets a result, and returns it. */
  public static void reference(int since, Object value, String sites, int number) {
    if (value == null) {
      Flight.current().giveBack(follow(number | Follower.RESULT, null, null, since, sites));
    }
  }

  public static void ended(int since) {
    if (now() != since) {
      follow(Follower.ENDED, null, null, since, null);
    }
  }

  public static void tap(Object object, String sites, int number) {
    Site site = Site.of(sites, number);
    if (site.has(Site.ANSWERS)) {
      Flight.current().meetMock();
    } else if (object != null && site.has(Site.MADE_BY_TOOL)) {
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
}
