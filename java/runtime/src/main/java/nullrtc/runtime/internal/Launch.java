package nullrtc.runtime.internal;

import java.util.Properties;

/** What was chosen when the JVM started. */
public final class Launch {
  /** Only under the agent. A test may replace the system properties before the first violation. */
  private static volatile Properties atStart;

  private Launch() {}

  /**
   * Takes the agent's options.
   *
   * @param mode {@code throw}, {@code report}, {@code trails} or {@code learn}
   * @param ownPatterns those of {@code --checked} and {@code --own}, with commas between them
   */
  public static void configure(String mode, String ownPatterns) throws ClassNotFoundException {
    atStart = (Properties) System.getProperties().clone();
    Ownership.start(ownPatterns);
    CheckHooks.throwsUnlessLibrary = mode.equals("throw");
    CheckHooks.learns = mode.equals("learn");
    if (followsNulls(mode)) {
      // The first null may come on a full stack, and a class whose initializer overflows it is lost for good.
      for (Class<?> type :
          new Class<?>[] {Hooks.class, Follower.class, Site.class, Site.Step.class, Site.Promise.class, Trail.class,
              Flight.class, Fields.class, Containers.class, Callback.class, Reach.class, Crashes.class, Copies.class}) {
        Class.forName(type.getName());
      }
      Thread.setDefaultUncaughtExceptionHandler(new Failures());
    }
  }

  /** Whether the agent's {@code mode} is one with trails. */
  public static boolean followsNulls(String mode) {
    return mode.equals("trails") || mode.equals("learn");
  }

  /** Empty if it is not set. */
  static String property(String name) {
    String early = atStart == null ? null : atStart.getProperty(name);
    return early != null ? early : System.getProperty(name, "");
  }
}
