package nullrtc.runtime.internal;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The frames of a stack from the method that holds a check outwards. Each is fetched only when it is needed. */
final class Frames {
  private final Iterator<Frame> rest;
  private final List<Frame> fetched = new ArrayList<>();

  Frames(Iterator<Frame> frames) {
    rest = frames;
    while (fetched.isEmpty() && rest.hasNext()) {
      Frame frame = rest.next();
      // The helpers that nullrtc adds to a class, and the reflection by which this library walks the stack.
      if (!Relays.isReflection(frame) && !frame.methodName().contains("nullrtc")) {
        fetched.add(frame);
      }
    }
    if (fetched.isEmpty()) { // A JVM may keep no stack traces.
      fetched.add(new Frame(new StackTraceElement("unknown", "unknown", null, -1)));
    }
  }

  Frame site() {
    return fetched.get(0);
  }

  /** Null past the outermost frame. */
  Frame get(int depth) {
    while (fetched.size() <= depth && rest.hasNext()) {
      fetched.add(rest.next());
    }
    return depth < fetched.size() ? fetched.get(depth) : null;
  }
}
