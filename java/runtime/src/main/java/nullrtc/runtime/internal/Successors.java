package nullrtc.runtime.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The trails that end at one site, by the trail before it.
 *
 * <p>A program has more ways than memory could hold. So a trail that comes round to a site again goes back to where it
 * was there, and one that is too long, or comes after too many others, leaves out the steps that no verdict needs.
 * What is left is bounded by the size of the program, however long it runs.
 */
final class Successors {
  private static final int LONGEST_WHOLE = 32;
  /** About 30 MB. */
  private static final int MOST_WHOLE = 200_000;
  private static final AtomicInteger MADE = new AtomicInteger();

  private final Site site;
  private volatile Trail start;
  private Link latest;
  private volatile Map<Trail, Link> whole;
  /** By the anchor that they follow. */
  private Map<Trail, Trail> shortened;

  private static final class Link {
    final Trail from;
    final Trail to;

    Link(Trail from, Trail to) {
      this.from = from;
      this.to = to;
    }
  }

  Successors(Site site) {
    this.site = site;
  }

  Trail of(Trail earlier) {
    if (earlier == null) {
      return start != null ? start : makeStart();
    }
    Link link = latest;
    if (link == null || link.from != earlier) {
      link = whole == null ? null : whole.get(earlier);
      latest = link = link != null ? link : new Link(earlier, make(earlier));
    }
    return link.to;
  }

  private synchronized Trail makeStart() {
    if (start == null) {
      start = new Trail(null, site, false);
    }
    return start;
  }

  private Trail make(Trail earlier) {
    for (Trail passed = earlier; passed != null && passed.length >= earlier.anchor.length; passed = passed.earlier) {
      if (passed.site == site) {
        return passed;
      }
    }
    boolean isTooMuch = earlier.length >= LONGEST_WHOLE || MADE.get() >= MOST_WHOLE;
    // The step before stays, since it tells who has handed the null on.
    return linked(isTooMuch && earlier.anchor != earlier ? earlier.site.successors.shortened(earlier.anchor) : earlier);
  }

  private synchronized Trail linked(Trail earlier) {
    if (whole == null) {
      whole = new ConcurrentHashMap<>(2);
    }
    Link link = whole.get(earlier);
    if (link == null) {
      link = new Link(earlier, new Trail(earlier, site, false));
      whole.put(earlier, link);
      MADE.incrementAndGet();
    }
    return link.to;
  }

  private synchronized Trail shortened(Trail anchor) {
    if (shortened == null) {
      shortened = new ConcurrentHashMap<>(2);
    }
    Trail trail = shortened.get(anchor);
    if (trail == null) {
      trail = new Trail(anchor, site, true);
      shortened.put(anchor, trail);
    }
    return trail;
  }
}
