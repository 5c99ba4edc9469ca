package nullrtc.runtime.internal;

import nullrtc.runtime.ChosenHandler;

/** Takes a failed check to the handler that was chosen at launch. Not even loaded while checks pass. */
final class Dispatcher {
  private static final String HANDLER = property("nullrtc.handler");
  private static final boolean THROWS = HANDLER.equals("throw");
  static final Log LOG = new Log(property("nullrtc.log"), HANDLER.isEmpty() || HANDLER.equals("log"));
  /** Null for {@code log} and {@code throw}. */
  private static final ChosenHandler CHOSEN = THROWS || LOG.isTheHandler ? null : new ChosenHandler(HANDLER);

  /** Handlers, their loaders and even {@code System.err} may be instrumented code, and must not recurse. */
  private static final ThreadLocal<Boolean> HANDLING = new ThreadLocal<>();

  private Dispatcher() {}

  /**
   * A null {@code exception} stands for a {@code NullPointerException}, which is made only to be thrown. A null
   * {@code trail} has yet to be found.
   */
  static void dispatch(String message, String key, Throwable exception, Trail trail) {
    boolean isGuarded = trail != null && trail.site.guardKey != null;
    if (THROWS && !isGuarded && !CheckHooks.throwsUnlessLibrary && !CheckHooks.learns) {
      raise(message, exception);
    }
    if (HANDLING.get() != null) {
      return;
    }
    Postponed.handleAll();
    Trail found = trail != null ? trail : CheckSites.trailOf(message, key);
    Flight flight = Flight.current();
    Trail returned = flight.returned;
    HANDLING.set(Boolean.TRUE);
    try {
      if (found.breach == null || CHOSEN != null) {
        found.breach = CallStack.inspect(frames -> new Breach(message, SiteKey.of(key), frames));
      }
      decide(found, exception);
    } finally {
      HANDLING.set(null);
      // A handler's own code may return null too.
      flight.returned = returned;
      CheckHooks.isWarm = true;
    }
  }

  /** For a violation of another thread, whose stack {@code trace} holds. That and {@code trail} may be null. */
  static void dispatchLate(String message, String encodedKey, Throwable trace, Trail trail) {
    HANDLING.set(Boolean.TRUE);
    try {
      SiteKey key = SiteKey.of(encodedKey);
      Breach breach = new Breach(message, key, trace != null ? CallStack.of(trace) : CallStack.ofHolder(key));
      Trail found = trail != null ? trail : new Site(key.step(), breach.site.code, breach.site(), key).after(null);
      found.breach = breach;
      if (CHOSEN == null || found.site.guardKey != null || !CHOSEN.handle(breach, () -> null)) {
        LOG.record(found, false);
      }
    } finally {
      HANDLING.set(null);
    }
  }

  private static void decide(Trail trail, Throwable exception) {
    Breach breach = trail.breach;
    if (CheckHooks.learns) {
      Learning.consider(trail);
    } else if (trail.site.guardKey != null) {
      LOG.recordQuietly(trail);
    } else if (!CheckHooks.throwsUnlessLibrary || breach.site.code.isProject()) {
      handle(trail, exception);
    } else if (breach.blame.code.isProject()) {
      raise(breach.message, exception);
    } else {
      LOG.passOver(trail);
    }
  }

  private static void handle(Trail trail, Throwable exception) {
    if (THROWS) {
      raise(trail.breach.message, exception);
    }
    if (CHOSEN == null || !CHOSEN.handle(trail.breach, Dispatcher::loaderOfSite)) {
      LOG.record(trail, false);
      trail.isSettled = CHOSEN == null;
    }
  }

  private static ClassLoader loaderOfSite() {
    Class<?> site = CallStack.inspect(frames -> frames.site().type());
    return site == null ? null : site.getClassLoader();
  }

  private static void raise(String message, Throwable exception) {
    Dispatcher.<RuntimeException>throwAs(exception != null ? exception : new NullPointerException(message));
  }

  private static String property(String name) {
    try {
      return Launch.property(name);
    } catch (SecurityException e) {
      StandardError.warn("ignoring -D" + name + ": " + e.getMessage());
      return "";
    }
  }

  /** Erasure removes the cast, so a checked exception passes undeclared. */
  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void throwAs(Throwable exception) throws T {
    throw (T) exception;
  }
}
