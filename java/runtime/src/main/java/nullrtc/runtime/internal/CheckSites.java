package nullrtc.runtime.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the trail of the value at which a check has failed. */
final class CheckSites {
  /** The checks that no observation precedes: those of libraries, and all where nulls are not followed. */
  private static final Map<String, Unobserved> BY_KEY = new ConcurrentHashMap<>();

  private static final class Unobserved {
    final String message;
    final SiteKey key;
    final Site site;

    Unobserved(String message, SiteKey key) {
      this.message = message;
      this.key = key;
      Place place = CallStack.inspect(frames -> Place.of(frames.site(), key));
      site = new Site(key.step(), place.code, place.element, key);
    }
  }

  private CheckSites() {}

  /** Its last step is the check. */
  static Trail trailOf(String message, String key) {
    Flight flight = Flight.current();
    Trail offered = flight.checked;
    flight.checked = null;
    // With assertions off, a check leaves its trail to the next one.
    if (offered != null
        && (offered.breach != null ? offered.breach.key.encoded().equals(key) : isIn(offered.site, key))) {
      return offered;
    }
    Unobserved check = unobserved(message, key);
    Site site = check.site;
    if (site.step == Site.Step.PARAMETER) {
      return Arrivals.at(site);
    }
    Trail trail = check.key.dependsOnStack() ? Arrivals.fromStack(site) : site.after(sourceOf(flight, site));
    if (site.step == Site.Step.RETURN) {
      flight.giveBack(trail);
    }
    return trail;
  }

  /** A bridge or a decorator returns what its namesake has, and a library may return the null that it was given. */
  private static Trail sourceOf(Flight flight, Site site) {
    Trail returned = flight.returned;
    if (site.step == Site.Step.RESULT) {
      flight.returned = null;
      return returned != null && site.member.endsWith("." + returned.site.method) ? returned : null;
    } else if (site.step == Site.Step.RETURN) {
      return returned != null && returned.site.method.equals(site.method) ? returned : flight.refusedByLibrary();
    }
    return null;
  }

  private static boolean isIn(Site site, String key) {
    return SiteKey.of(key).holderClass().equals(site.className);
  }

  /** One value may have two checks, which share a key. */
  private static Unobserved unobserved(String message, String key) {
    Unobserved check = BY_KEY.get(key);
    String name = check == null || check.message.equals(message) ? key : key + message;
    check = name == key ? check : BY_KEY.get(name);
    if (check == null) {
      BY_KEY.putIfAbsent(name, new Unobserved(message, SiteKey.of(key)));
      return unobserved(message, key);
    }
    return check;
  }
}
