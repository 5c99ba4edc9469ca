package nullrtc.runtime;

/** Takes a failed check to the handler that was chosen at launch. Not even loaded while checks pass. */
final class Dispatcher {
  private static final String HANDLER = property("nullrtc.handler", "log");
  private static final LogHandler LOG = new LogHandler(property("nullrtc.log", ""));
  private static final ViolationHandler CHOSEN =
      HANDLER.equals("log") || HANDLER.isEmpty() ? LOG : new UserHandler(HANDLER, LOG);

  /** Handlers, their loaders and even {@code System.err} may be instrumented code, and must not recurse. */
  private static final ThreadLocal<Boolean> HANDLING = new ThreadLocal<>();

  private Dispatcher() {}

  /** A null {@code exception} stands for a {@code NullPointerException}, which is made only to be thrown. */
  static void dispatch(String message, String site, Throwable exception) {
    if (HANDLER.equals("throw") && !Checks.throwsUnlessLibrary && !Checks.learns) {
      raise(message, exception);
    }
    if (HANDLING.get() != null) {
      return;
    }
    Postponed.handleAll();
    HANDLING.set(Boolean.TRUE);
    try {
      Violation violation = CallStack.inspect(frames -> assess(String.valueOf(message), site, frames));
      if (Checks.learns) {
        Learning.consider(violation);
      } else if (!Checks.throwsUnlessLibrary || violation.siteOwner != Owner.LIBRARY) {
        handle(violation, exception);
      } else if (violation.owner() == Owner.LIBRARY) {
        LOG.passOver(violation);
        countIfFinal(violation);
      } else {
        raise(message, exception);
      }
    } finally {
      HANDLING.set(null);
    }
  }

  /** For a violation of another thread, whose stack {@code trace} holds unless it is null. */
  static void dispatchLate(String message, String site, Throwable trace) {
    HANDLING.set(Boolean.TRUE);
    try {
      SiteKey key = SiteKey.parse(site);
      CHOSEN.handle(Blame.assign(message, key, trace != null ? CallStack.of(trace) : CallStack.ofHolder(key)));
    } finally {
      HANDLING.set(null);
    }
  }

  /** Writes a violation even if one like it was written. */
  static void log(Violation violation) {
    LOG.write(violation);
  }

  private static Violation assess(String message, String site, Frames frames) {
    Violation violation = Blame.assign(message, SiteKey.parse(site), frames);
    if (Checks.learns) {
      violation.test = Echoes.testMethod(frames);
      return violation;
    }
    // What is thrown has no echo.
    return Checks.throwsUnlessLibrary ? violation : Echoes.trace(violation, frames, LOG.hasSeen(violation));
  }

  private static void handle(Violation violation, Throwable exception) {
    if (HANDLER.equals("throw")) {
      raise(violation.message(), exception);
    }
    CHOSEN.handle(violation);
    if (CHOSEN == LOG) {
      countIfFinal(violation);
    }
  }

  private static void countIfFinal(Violation violation) {
    if (violation.key != null && violation.owner != Owner.TEST && Blame.isAlwaysTheSite(violation.key)) {
      Repeats.OF_SITES.count(violation.key.encoded());
    }
  }

  private static void raise(String message, Throwable exception) {
    Dispatcher.<RuntimeException>throwAs(exception != null ? exception : new NullPointerException(message));
  }

  private static String property(String name, String otherwise) {
    try {
      return System.getProperty(name, otherwise);
    } catch (SecurityException e) {
      StandardError.warn("ignoring -D" + name + ": " + e.getMessage());
      return otherwise;
    }
  }

  /** Erasure removes the cast, so a checked exception passes undeclared. */
  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void throwAs(Throwable exception) throws T {
    throw (T) exception;
  }
}
