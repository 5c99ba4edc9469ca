package nullrtc.runtime.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;

/** Stands in for the library's class of this name, in a loader that hides the agent's jar from its classes. */
public final class CheckHooks {
  private static final MethodHandle NON_NULL = find(CheckHooks.class, "nonNull");
  private static final MethodHandle VIOLATED = find(CheckHooks.class, "violated");

  private CheckHooks() {}

  public static void nonNull(Object value, String message, String key) throws Throwable {
    NON_NULL.invokeExact(value, message, key);
  }

  public static void violated(String message, String key, Throwable exception) throws Throwable {
    VIOLATED.invokeExact(message, key, exception);
  }

  /** No hook is overloaded. */
  static MethodHandle find(Class<?> standIn, String name) {
    try {
      for (Method hook : Class.forName(standIn.getName(), false, ClassLoader.getSystemClassLoader()).getMethods()) {
        if (hook.getName().equals(name)) {
          return MethodHandles.publicLookup().unreflect(hook);
        }
      }
      throw new NoSuchMethodException(name);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the run-time library of nullrtc is not on the class path", e);
    }
  }
}
