package nullrtc.agent;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Public only for {@code Library}, which loads a copy of it into a module that {@code java.lang} is open to. */
public final class Definer {
  private Definer() {}

  /**
   * Defines a class in a loader, unless that has it already.
   *
   * @param loader any loader
   * @param bytes the class file
   * @throws ReflectiveOperationException if the loader is not open to this one
   */
  public static void define(ClassLoader loader, byte[] bytes) throws ReflectiveOperationException {
    Method define =
        ClassLoader.class.getDeclaredMethod("defineClass", String.class, byte[].class, int.class, int.class);
    define.setAccessible(true);
    try {
      define.invoke(loader, null, bytes, 0, bytes.length);
    } catch (InvocationTargetException e) {
      // Another thread was first.
      if (e.getCause().getClass() != LinkageError.class) {
        throw e;
      }
    }
  }
}
