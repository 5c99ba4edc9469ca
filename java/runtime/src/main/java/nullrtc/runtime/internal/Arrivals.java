package nullrtc.runtime.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the trail of a null that a method gets as an argument.
 *
 * <p>A followed caller has left it in the thread's {@link Flight}, under the method's name. Any other null has come
 * through code that is not followed, and only the stack can tell whether that code was given it.
 */
final class Arrivals {
  /** Generated classes can make distinct callers without end. */
  private static final int MOST_CALLERS = 100_000;
  /** How many a {@code CompletableFuture} takes from its completion to the function that waits for it. */
  private static final int FRAMES_OF_FUTURE = 4;
  private static final Map<String, Site> CALLERS = new ConcurrentHashMap<>();

  /** What lies between a method and the project's code further out. */
  private static final class Way {
    Site caller;
    /** The first one that is not the JDK's, if there is one. */
    Site from;
    /** Whether the caller is a stream or a composed function, which hands on what the last function has returned. */
    boolean isPipeline;
    boolean isFuture;
    /** Whether that future was completed just now, on this thread. */
    boolean isCompleting;
    boolean isFromCandidate;
  }

  private Arrivals() {}

  static Trail at(Site parameter) {
    if (parameter.step == Site.Step.CAPTURE) {
      return parameter.after(parameter.capture().captured());
    }
    Flight flight = Flight.current();
    Flight.Handed handed = flight.argumentFor(parameter);
    if (handed == null) {
      return parameter.after(relayed(parameter, flight));
    }
    Trail trail = parameter.after(handed.trail);
    handed.isWithDouble = parameter.code == Code.TEST && parameter.isObserved;
    if (parameter.isObserved) {
      handed.isTaken = true;
    } else {
      handed.trail = trail;
    }
    return trail;
  }

  /** For a check that tells nothing of its value, but depends on the stack all the same. */
  static Trail fromStack(Site check) {
    return check.after(CallStack.inspect(frames -> wayOf(frames, check, null)).caller.after(null));
  }

  private static Trail relayed(Site parameter, Flight flight) {
    // As in `whenComplete((value, error) -> ...)`, whose null for no error is the future's own.
    boolean isError = parameter.count == 2 && parameter.index == 1 && parameter.descriptor.contains("/Throwable;)");
    Flight.Handed found = flight.candidateFor(parameter);
    Flight.Handed handed = found != null && isError && found.site.count != 2 ? null : found;
    Trail returned = isError ? null : handed == null ? flight.returned : flight.returnedSince(handed.time);
    Holding feed = parameter.isObserved && !isError ? parameter.callback().feed : null;
    Site source = returned != null ? returned.site : handed != null ? handed.site : null;
    if (source != null && source == parameter.trustedSource) {
      return returned != null ? returned : trailOf(handed, parameter);
    }
    boolean isOfInterest = source != null || feed != null || parameter.promise == Site.Promise.NON_NULL;
    if (!isOfInterest || !CheckHooks.canWalk()) {
      return null;
    }

    Way way = CallStack.inspect(frames -> wayOf(frames, parameter, handed));
    boolean isOnlyJdk = way.from.code.isProject() || way.from.code == Code.JDK;
    if (returned != null && way.isPipeline) {
      parameter.trustedSource = source;
      return returned;
    } else if (returned != null && way.isCompleting) {
      return returned;
    }
    if (returned != null) {
      flight.returned = null;
    }
    Trail trail = way.isFromCandidate ? trailOf(handed, parameter) : null;
    if (trail != null && isOnlyJdk) {
      parameter.trustedSource = handed.site;
      return trail;
    } else if (handed != null && trail == null) {
      handed.refusedBy = parameter;
    }
    Trail fed =
        trail == null && feed != null && (way.isPipeline || way.isFuture) ? parameter.callback().nextFrom(feed) : null;
    return fed != null ? fed : (trail != null ? way.from : way.caller).after(trail);
  }

  private static Trail trailOf(Flight.Handed handed, Site parameter) {
    if (handed.holding == null) {
      return handed.trail;
    }
    // As in `map.forEach((key, value) -> ...)`.
    Trail key = parameter.index == 0 && parameter.count == 2 ? handed.holding.at(Holding.AS_KEY) : null;
    Trail element = key != null ? key : handed.holding.orEarlierStage(parameter.callback().feed).next();
    return element == null ? null : handed.site.after(element);
  }

  private static Way wayOf(Frames frames, Site callee, Flight.Handed candidate) {
    Way way = new Way();
    int first = Math.max(0, Relays.callerOf(frames, 0));
    String caller = frames.get(first).className();
    way.isPipeline = caller.startsWith("java.util.stream.") || caller.startsWith("java.util.function.");
    way.isFuture = caller.startsWith("java.util.concurrent.");
    for (int depth = first; way.isFuture && depth < first + FRAMES_OF_FUTURE && frames.get(depth) != null; depth++) {
      way.isCompleting |= frames.get(depth).methodName().equals("postComplete");
    }
    int from = first == 0 ? 0 : Relays.beyond(frames, first, false);
    way.caller = siteOf(frames.get(makerOf(frames, first)), callee.isObserved ? null : frames.site());
    way.from = from <= first ? way.caller : siteOf(frames.get(from), callee.isObserved ? null : frames.site());
    int nearest = candidate == null || first == 0 ? -1 : Relays.beyond(frames, first, true);
    way.isFromCandidate = nearest > 0 && isAt(frames.get(nearest), candidate.site);
    return way;
  }

  /** A mocking library passes calls on, but those of a constructor are its own, as for {@code @InjectMocks}. */
  private static int makerOf(Frames frames, int caller) {
    for (int depth = 1; depth < caller && frames.site().methodName().equals("<init>"); depth++) {
      if (TestTools.isMocking(frames.get(depth).className())) {
        return depth;
      }
    }
    return caller;
  }

  private static boolean isAt(Frame frame, Site site) {
    return frame.className().equals(site.className) && frame.methodName().equals(site.method)
        && (site.line == 0 || frame.place().getLineNumber() == site.line);
  }

  /** {@code check} tells apart the lambdas and constructors that share a site key. */
  private static Site siteOf(Frame caller, Frame check) {
    Code code = caller.code();
    String name =
        CALLERS.size() < MOST_CALLERS ? caller.place() + " " + (check == null ? "" : check.place()) : code.name();
    Site site = CALLERS.get(name);
    if (site == null) {
      CALLERS.putIfAbsent(name, new Site(Site.Step.OUTSIDE, code, caller.place(), null));
      site = CALLERS.get(name);
    }
    return site;
  }
}
