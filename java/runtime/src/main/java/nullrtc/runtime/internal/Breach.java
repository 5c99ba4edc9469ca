package nullrtc.runtime.internal;

/**
 * A check that has failed: where it sits, and who is to blame. Two are equal when their message, site and blame are.
 */
public final class Breach {
  final String message;
  final SiteKey key;
  final Place site;
  final Place blame;
  /** Where the JDK is to blame, the first caller beyond it. It may be null. */
  final Place caller;

  Breach(String message, SiteKey key, Frames frames) {
    this.message = message;
    this.key = key;
    Frame holder = frames.site();
    int depth = key.blamesCaller() ? Math.max(0, Relays.callerOf(frames, 0)) : 0;
    Frame blamed = key.blamesInherited() ? inherited(holder, key) : frames.get(depth);
    site = Place.of(holder, key);
    blame = blamed == holder ? site : blamed.root().equals(holder.root()) ? Place.of(blamed, key) : Place.of(blamed);
    // Which thread completes a future, and so lies beyond it, differs from run to run.
    boolean isRelay = blame.code == Code.JDK && !blamed.className().startsWith("java.util.concurrent.");
    int beyond = isRelay ? Relays.beyond(frames, depth, false) : -1;
    caller = beyond < 0 ? null : Place.of(frames.get(beyond));
  }

  public String kind() {
    return key.kind();
  }

  public String message() {
    return message;
  }

  public StackTraceElement site() {
    return site.element;
  }

  public StackTraceElement blame() {
    return blame.element;
  }

  /** All that {@code throw} mode and handlers go by. The verdict is left to {@code nullrtc report}. */
  public Code blamedCode() {
    return blame.code;
  }

  /** That method has returned, so it is no longer on the stack. */
  private static Frame inherited(Frame bridge, SiteKey key) {
    return new Frame(new StackTraceElement(key.inheritedFrom(), key.member(), null, -1)) {
      @Override
      Class<?> type() {
        Class<?> type = bridge.type();
        while (type != null && !type.getName().equals(className())) {
          type = type.getSuperclass();
        }
        return type;
      }

      @Override
      String descriptor() {
        return key.descriptor();
      }
    };
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Breach)) {
      return false;
    }
    Breach that = (Breach) other;
    return message.equals(that.message) && site().equals(that.site()) && blame().equals(that.blame());
  }

  @Override
  public int hashCode() {
    return (message.hashCode() * 31 + site().hashCode()) * 31 + blame().hashCode();
  }

  @Override
  public String toString() {
    String whose = blame.code == Code.TEST ? "; the null is a test's" : blame.jar != null ? "; in " + blame.jar : "";
    return message + "; at " + site() + (blame().equals(site()) ? "" : "; blame " + blame()) + whose;
  }
}
