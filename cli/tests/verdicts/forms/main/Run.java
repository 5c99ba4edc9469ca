package app;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;

/** Runs each public method of the cases on a thread of its own, and then dies of a null itself. */
public class Run {
  public static void main(String[] arguments) throws Exception {
    for (Class<?> cases : new Class<?>[] {Forms.class, Traps.class}) {
      Method[] methods = cases.getMethods();
      Arrays.sort(methods, Comparator.comparing(Method::getName));
      for (Method method : methods) {
        if (method.getDeclaringClass() == cases) {
          finish(new Thread(() -> call(method), method.getName()));
        }
      }
    }
    String last = null; // born last
    last.length(); // dies of last
  }

  static void finish(Thread thread) throws InterruptedException {
    thread.start();
    thread.join();
  }

  /** Throws the method's own exception. */
  @SuppressWarnings("unchecked")
  private static <E extends Throwable> void call(Method method) throws E {
    try {
      method.invoke(null);
    } catch (InvocationTargetException e) {
      throw (E) e.getCause();
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }
}
