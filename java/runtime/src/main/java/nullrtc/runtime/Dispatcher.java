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
  static void dispatch(String message, Throwable exception) {
    if (HANDLER.equals("throw")) {
      Dispatcher.<RuntimeException>throwAs(exception != null ? exception : new NullPointerException(message));
    }
    if (HANDLING.get() != null) {
      return;
    }
    HANDLING.set(Boolean.TRUE);
    try {
      CHOSEN.handle(Blame.assign(String.valueOf(message)));
    } finally {
      HANDLING.set(null);
    }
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
