package nullrtc.runtime.internal;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/** What the log says of a frame. Unlike a {@link Frame}, it outlasts the walk of the stack and holds no class. */
final class Place {
  final StackTraceElement element;
  final Code code;
  /** Of a library. Like the next two, it may be null. */
  final String jar;
  final String descriptor;
  /** Where its class stands, if that or one around it has only a number for a name. */
  final String within;

  private Place(Frame frame, Code code) {
    element = frame.place();
    this.code = code;
    jar = code.isProject() ? null : Ownership.shortName(frame.root());
    String given = frame.descriptor();
    descriptor = given == null ? null : given.intern();
    within = within(frame.type());
  }

  static Place of(Frame frame) {
    return new Place(frame, frame.code());
  }

  /** For a frame in the jar or folder of the check with this key, whose options may say that it is the program's. */
  static Place of(Frame frame, SiteKey key) {
    Code code = frame.code();
    return new Place(frame, key.isOwn() && code != Code.TEST ? Code.MAIN : code);
  }

  /** As in {@code home()V:p.Supplier}: the method around the class, and its supertype. Outer ones come first. */
  private static String within(Class<?> type) {
    try {
      String all = null;
      for (; type != null; type = type.getEnclosingClass()) {
        if (type.isAnonymousClass() || type.isLocalClass()) {
          Class<?> base = type.getInterfaces().length > 0 ? type.getInterfaces()[0] : type.getSuperclass();
          all = enclosing(type) + ":" + base.getName() + (all == null ? "" : " " + all);
        }
      }
      return all;
    } catch (LinkageError | InternalError | SecurityException | TypeNotPresentException e) {
      return null; // A signature of the outer class names one that is absent.
    }
  }

  private static String enclosing(Class<?> type) {
    Method method = type.getEnclosingMethod();
    Constructor<?> constructor = type.getEnclosingConstructor();
    if (method == null && constructor == null) {
      return "";
    }
    Class<?>[] parameters = method != null ? method.getParameterTypes() : constructor.getParameterTypes();
    return (method != null ? method.getName() : "<init>")
        + MethodType.methodType(void.class, parameters).toMethodDescriptorString();
  }
}
