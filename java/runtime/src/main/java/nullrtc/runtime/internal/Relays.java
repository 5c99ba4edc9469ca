package nullrtc.runtime.internal;

/** The frames that only pass a call on, and so are never to blame. */
final class Relays {
  /** Parts of the names of the classes that stand in for another. */
  private static final String[] PROXIES = {
      "$Proxy", // The JDK
      "$$SpringCGLIB$$",
      "$$EnhancerBy",
      "$$FastClassBy", // Spring, CGLIB, Guice
      "$HibernateProxy",
      "$ByteBuddy$",
      "$MockitoMock$",
      "$auxiliary$", // Byte Buddy and its users
      "_$$_", // Javassist, Weld
      "_ClientProxy",
      "$Intercepted", // Quarkus, Micronaut
      "$AjcClosure", // AspectJ
  };
  /** More than the interceptors of any proxy take. */
  private static final int LONGEST_DETOUR = 100;

  private Relays() {}

  /** The depth of the first frame outside {@code callee} that did more than pass the call on, or else -1. */
  static int callerOf(Frames frames, int callee) {
    boolean isIndirect = false;
    for (int depth = callee + 1; frames.get(depth) != null; depth++) {
      Frame frame = frames.get(depth);
      boolean isDispatch = isReflection(frame) || isProxy(frame) || isOfTool(frame);
      if (!isDispatch && !isAdapter(frame) && !Bridges.isBridge(frame, frames.get(depth - 1))) {
        int proxy = isIndirect ? proxyAround(frames, callee, depth) : -1;
        return proxy < 0 ? depth : Math.max(depth, callerOf(frames, proxy));
      }
      // The interceptors lie behind a call that is made by name.
      isIndirect = isDispatch ? !standsFor(frame, frames.get(callee)) : isIndirect;
    }
    return -1;
  }

  /** The depth of the first caller from {@code first} on that is the project's or else not the JDK's, or -1. */
  static int beyond(Frames frames, int first, boolean wantsProject) {
    for (int depth = first; frames.get(depth) != null; depth++) {
      Frame frame = frames.get(depth);
      Code code = frame.code();
      boolean passesOn =
          isProxy(frame) || isAdapter(frame) || frame.methodName().contains("$reference$") || isOfTool(frame);
      if ((wantsProject ? code.isProject() : code != Code.JDK) && !passesOn) {
        return depth;
      }
    }
    return -1;
  }

  /** The depth of the proxy's method for {@code callee}, whose interceptors start at {@code first}, or else -1. */
  private static int proxyAround(Frames frames, int callee, int first) {
    for (int depth = first; depth < first + LONGEST_DETOUR && frames.get(depth) != null; depth++) {
      Frame frame = frames.get(depth);
      boolean isSame = frame.className().equals(frames.get(callee).className());
      if (isSame && frame.methodName().equals(frames.get(callee).methodName())) {
        // A spy has its advice inside the method itself. Anything else is a recursion.
        return TestTools.isMocking(frames.get(depth - 1).className()) ? depth : -1;
      }
      if (standsFor(frame, frames.get(callee))) {
        return depth;
      }
    }
    return -1;
  }

  private static boolean standsFor(Frame frame, Frame callee) {
    return isProxy(frame) && frame.methodName().equals(callee.methodName());
  }

  static boolean isReflection(Frame frame) {
    String name = frame.className();
    return name.startsWith("java.lang.reflect.") || name.startsWith("java.lang.invoke.")
        || name.startsWith("jdk.internal.reflect.") || name.startsWith("sun.reflect.");
  }

  static boolean isProxy(Frame frame) {
    String name = frame.className();
    for (String part : PROXIES) {
      int end = name.indexOf(part) + part.length();
      // A class of the program's may be called `Outer.ProxySettings`.
      if (name.contains(part)
          && (!part.equals("$Proxy") || (end < name.length() && Character.isDigit(name.charAt(end))))) {
        return true;
      }
    }
    return false;
  }

  /** Groovy 3 generates a subclass of its own for each call site, and names it after the receiver. */
  private static boolean isOfTool(Frame frame) {
    Class<?> type = frame.place().getFileName() == null ? frame.type() : null;
    return TestTools.isRelay(frame.className())
        || type != null && type.getSuperclass() != null && TestTools.isRelay(type.getSuperclass().getName());
  }

  /** The class behind a lambda or method reference, or an accessor that reaches a private member. */
  private static boolean isAdapter(Frame frame) {
    return frame.className().contains("$$Lambda") || frame.methodName().startsWith("access$")
        || frame.methodName().contains("_aroundBody");
  }
}
