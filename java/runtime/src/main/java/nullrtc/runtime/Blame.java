package nullrtc.runtime;

import java.util.Iterator;

/** Finds on the current stack where a check failed, and who is to blame. */
final class Blame {
  private Blame() {}

  static Violation assign(String message) {
    return CallStack.inspect(frames -> {
      Frame site = site(frames);
      StackTraceElement inherited = Messages.inheritedMethod(message);
      Frame blamed = blamesCaller(Messages.kind(message)) ? caller(site, frames) : site;
      return new Violation(message, site.place, inherited != null ? inherited : blamed.place);
    });
  }

  /** Advances to the first frame outside the helpers that nullrtc adds to a class. */
  static Frame site(Iterator<Frame> frames) {
    while (frames.hasNext()) {
      Frame frame = frames.next();
      if (!frame.methodName().contains("nullrtc")) {
        return frame;
      }
    }
    // A JVM may keep no stack traces.
    return new Frame(new StackTraceElement("unknown", "unknown", null, -1));
  }

  private static boolean blamesCaller(String kind) {
    switch (kind) {
      case "method-parameter":
      case "override-parameter":
      case "bridge-parameter":
      case "boundary-receiver-use":
        return true;
      default:
        return false;
    }
  }

  /** The first frame that did more than pass the call on, or the site if the JVM itself called it. */
  private static Frame caller(Frame site, Iterator<Frame> frames) {
    Frame callee = site;
    while (frames.hasNext()) {
      Frame frame = frames.next();
      if (!isReflection(frame) && !isAdapter(frame) && !Bridges.isBridge(frame, callee)) {
        return frame;
      }
      callee = frame;
    }
    return site;
  }

  private static boolean isReflection(Frame frame) {
    String name = frame.className();
    return name.startsWith("java.lang.reflect.")
        || name.startsWith("java.lang.invoke.")
        || name.startsWith("jdk.internal.reflect.")
        || name.startsWith("sun.reflect.");
  }

  /** The class behind a lambda or method reference, or an accessor that reaches a private member. */
  private static boolean isAdapter(Frame frame) {
    return frame.className().contains("$$Lambda") || frame.methodName().startsWith("access$");
  }
}
