package nullrtc.runtime;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Asks Mockito, by reflection, for the last call that this thread made to a mock. It keeps that call for stubbing. */
final class LastMockCall {
  private static final String PROGRESS = "org.mockito.internal.progress.ThreadSafeMockingProgress";
  private static final ThreadLocal<WeakReference<Object>> ACCOUNTED_FOR = new ThreadLocal<>();
  private static final ClassValue<Boolean> SEES_MOCKITO = new ClassValue<Boolean>() {
    @Override
    protected Boolean computeValue(Class<?> type) {
      ClassLoader loader = type.getClassLoader();
      return loader != null && loader.getResource(PROGRESS.replace('.', '/') + ".class") != null;
    }
  };

  private LastMockCall() {}

  static boolean gaveNullTo(Frame blamed, SiteKey key) {
    Class<?> type = blamed.type();
    try {
      if (type == null || !SEES_MOCKITO.get(type)) {
        return false;
      }
      Object progress = Class.forName(PROGRESS, true, type.getClassLoader()).getMethod("mockingProgress").invoke(null);
      Object stubbing = field(progress, "ongoingStubbing");
      WeakReference<Object> before = ACCOUNTED_FOR.get();
      if (stubbing == null || (before != null && before.get() == stubbing)) {
        return false;
      }
      Object calls = field(stubbing, "invocationContainer");
      Object call = get(get(calls, "getInvocationForStubbing"), "getInvocation");
      Method method = (Method) get(call, "getMethod");
      boolean isThatCall = key == null || !key.value().equals("result") || key.valueName().equals(method.getName());
      boolean gave = isThatCall
          && !method.getReturnType().isPrimitive()
          && get(call, "getLocation").toString().endsWith(blamed.place().toString())
          && mayHaveBeenNull(get(call, "stubInfo") == null ? null : answers(calls, call));
      if (gave) {
        ACCOUNTED_FOR.set(new WeakReference<>(stubbing));
      }
      return gave;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return false; // Another version of Mockito.
    }
  }

  private static Iterable<?> answers(Object calls, Object call) throws ReflectiveOperationException {
    Class<?> invocation = Class.forName("org.mockito.invocation.Invocation", false, calls.getClass().getClassLoader());
    return (Iterable<?>) field(calls.getClass().getMethod("findAnswerFor", invocation).invoke(calls, call), "answers");
  }

  /** {@code answers} is null if the call was not stubbed. */
  private static boolean mayHaveBeenNull(Iterable<?> answers) throws ReflectiveOperationException {
    if (answers == null) {
      return true;
    }
    for (Object answer : answers) {
      if (!answer.getClass().getSimpleName().equals("Returns") || field(answer, "value") == null) {
        return true;
      }
    }
    return false;
  }

  private static Object get(Object of, String getter) throws ReflectiveOperationException {
    Method method = of.getClass().getMethod(getter);
    method.setAccessible(true);
    return method.invoke(of);
  }

  private static Object field(Object of, String name) throws ReflectiveOperationException {
    Field field = of.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(of);
  }
}
