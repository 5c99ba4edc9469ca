package nullrtc.runtime.internal;

import java.util.List;

/** What the {@link Hooks} do once they have met a null. */
final class Follower {
  static final int LITERAL = 0;
  static final int PARAMETER = 1 << 8;
  static final int FIELD_READ = 2 << 8;
  static final int FIELD_WRITE = 3 << 8;
  static final int ELEMENT_READ = 4 << 8;
  static final int ELEMENT_WRITE = 5 << 8;
  static final int RETURNED = 6 << 8;
  static final int STEP = 7 << 8;
  static final int CAPTURED = 8 << 8;
  static final int CRASHES = 9 << 8;
  static final int ARGUMENT = 10 << 8;
  static final int OPEN = 11 << 8;
  static final int GIVE = 12 << 8;
  static final int FILL = 13 << 8;
  static final int SET_FIELD = 14 << 8;
  static final int RESULT = 15 << 8;
  static final int ENDED = 16 << 8;
  static final int VIOLATED = 17 << 8;

  private Follower() {}

  /**
   * One method for all hooks, so that it is too long for HotSpot to inline (325 bytes). A hook has one profile for all
   * its callers. Were this inlined, each caller would get a copy of it, and the JIT would fall a minute behind.
   *
   * @param hookAndSite one of the constants, with the number of the site
   * @param holder an object, an array or a container, or the message of a check
   * @param other a trail, a key or a name
   * @param number an index, or the time at which a call started
   * @param sites a table of sites, or the key of a check
   */
  static Trail follow(int hookAndSite, Object holder, Object other, int number, String sites) {
    if (hookAndSite == ENDED) {
      Flight.current().end(number);
      return null;
    } else if (hookAndSite == VIOLATED) {
      CheckHooks.violated((String) holder, sites, null);
      return null;
    }
    Site site = Site.of(sites, hookAndSite & 0xff);
    switch (hookAndSite >> 8) {
      case LITERAL >> 8:
        return site.after(null);
      case PARAMETER >> 8:
        Trail arrived = Arrivals.at(site);
        if (site.guardKey != null && !arrived.isSettled) {
          CheckHooks.guarded(arrived);
        }
        return offered(arrived);
      case FIELD_READ >> 8:
        return offered(Fields.read(holder, site));
      case FIELD_WRITE >> 8:
        Fields.write(holder, offered(site.after((Trail) other)));
        return null;
      case ELEMENT_READ >> 8:
        return offered(site.after(Containers.elementOf(holder, number)));
      case ELEMENT_WRITE >> 8:
        Containers.holdingFor(holder).add(number, offered(site.after((Trail) other)));
        return null;
      case RETURNED >> 8:
        Flight.current().giveBack(offered(site.after((Trail) other)));
        return null;
      case STEP >> 8:
        return offered(site.after((Trail) other));
      case CAPTURED >> 8:
        site.capture().capture(site.after((Trail) other));
        return null;
      case CRASHES >> 8:
        Crashes.note((Trail) other, site);
        return null;
      case ARGUMENT >> 8:
        Flight.current().hand(site, offered(site.after((Trail) other)), null);
        return null;
      case OPEN >> 8:
        Containers.open(holder, site);
        return null;
      case GIVE >> 8:
        Containers.give(holder, site);
        return null;
      case FILL >> 8:
        Containers.fill(holder, other, number, site);
        return null;
      case SET_FIELD >> 8:
        Trail handed = Flight.current().handedSince(number);
        if (handed != null) {
          Fields.writeByName(holder, other, site.after(handed));
        }
        return null;
      default:
        return offered(resulted(holder, other, number, site));
    }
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
    return site.after(source);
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
