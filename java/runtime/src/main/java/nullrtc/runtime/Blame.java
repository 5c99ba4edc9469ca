package nullrtc.runtime;

/** Finds on a stack where a check failed, who is to blame, and whose code that is. */
final class Blame {
  private Blame() {}

  /** {@code key} is null for a stored class that has none. */
  static Violation assign(String message, SiteKey key, Frames frames) {
    String kind = key != null ? key.kind() : Messages.kind(message);
    Frame site = frames.site();
    boolean isParameter = key != null && key.value().equals("parameter");
    Frame blamed = isParameter || blamesCaller(kind) ? frames.get(Math.max(0, Relays.callerOf(frames, 0))) : site;
    StackTraceElement inherited = inheritedMethod(message, key);
    if (inherited != null) {
      blamed = inheritedFrame(site, inherited);
    }
    Violation violation = new Violation(kind, message, key, site.place(), blamed.place());
    violation.siteOwner = site.owner();
    violation.owner = blamed.owner();
    if (violation.owner == Owner.LIBRARY && key != null && key.isOwn() && blamed.root().equals(site.root())) {
      violation.owner = Owner.MAIN;
    }
    if (violation.owner != Owner.TEST && TestNulls.cameTo(blamed, key)) {
      violation.isFromMock = true;
      violation.owner = Owner.TEST;
    }
    if (isArrayOfTest(key, frames)) {
      violation.owner = Owner.TEST;
    }
    violation.jar = violation.owner == Owner.LIBRARY ? Ownership.shortName(blamed.root()) : null;
    return violation;
  }

  static boolean isAlwaysTheSite(SiteKey key) {
    return !key.value().equals("parameter") && !blamesCaller(key.kind());
  }

  /** As in {@code setNames("a", null)}, the null argument of a test may come in an array. */
  private static boolean isArrayOfTest(SiteKey key, Frames frames) {
    boolean isOfParameter = key != null && key.kind().equals("array-load") && key.promiseClass().isEmpty()
        && key.path().startsWith("parameter");
    return isOfParameter && Relays.isCalledByTest(frames);
  }

  /** As in the table of {@code ir/src/kind.rs}. */
  private static boolean blamesCaller(String kind) {
    return kind.endsWith("-parameter") || kind.equals("boundary-receiver-use");
  }

  private static StackTraceElement inheritedMethod(String message, SiteKey key) {
    if (key == null) {
      return Messages.inheritedMethod(message);
    }
    boolean blamesInherited = key.kind().equals("bridge-return") && !key.inheritedFrom().isEmpty();
    return blamesInherited ? new StackTraceElement(key.inheritedFrom(), key.member(), null, -1) : null;
  }

  /** That method has returned, so it is no longer on the stack. */
  private static Frame inheritedFrame(Frame bridge, StackTraceElement inherited) {
    return new Frame(inherited) {
      @Override
      Class<?> type() {
        Class<?> type = bridge.type();
        while (type != null && !type.getName().equals(className())) {
          type = type.getSuperclass();
        }
        return type;
      }
    };
  }
}
