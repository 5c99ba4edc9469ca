package nullrtc.runtime.internal;

import java.lang.invoke.MethodHandle;

/** Stands in for the library's class of this name, in a loader that hides the agent's jar from its classes. */
public final class Hooks {
  private static final MethodHandle LITERAL = CheckHooks.find(Hooks.class, "literal");
  private static final MethodHandle PARAMETER = CheckHooks.find(Hooks.class, "parameter");
  private static final MethodHandle FIELD_READ = CheckHooks.find(Hooks.class, "fieldRead");
  private static final MethodHandle FIELD_WRITE = CheckHooks.find(Hooks.class, "fieldWrite");
  private static final MethodHandle ELEMENT_READ = CheckHooks.find(Hooks.class, "elementRead");
  private static final MethodHandle ELEMENT_WRITE = CheckHooks.find(Hooks.class, "elementWrite");
  private static final MethodHandle RETURNED = CheckHooks.find(Hooks.class, "returned");
  private static final MethodHandle STEP = CheckHooks.find(Hooks.class, "step");
  private static final MethodHandle CAPTURED = CheckHooks.find(Hooks.class, "captured");
  private static final MethodHandle CRASHES = CheckHooks.find(Hooks.class, "crashes");
  private static final MethodHandle REACHED = CheckHooks.find(Hooks.class, "reached");
  private static final MethodHandle NOW = CheckHooks.find(Hooks.class, "now");
  private static final MethodHandle ARGUMENT = CheckHooks.find(Hooks.class, "argument");
  private static final MethodHandle OPEN = CheckHooks.find(Hooks.class, "open");
  private static final MethodHandle GIVE = CheckHooks.find(Hooks.class, "give");
  private static final MethodHandle FILL = CheckHooks.find(Hooks.class, "fill");
  private static final MethodHandle SET_FIELD = CheckHooks.find(Hooks.class, "setField");
  private static final MethodHandle RESULT = CheckHooks.find(Hooks.class, "result");
  private static final MethodHandle ELEMENT = CheckHooks.find(Hooks.class, "element");
  private static final MethodHandle REFERENCE = CheckHooks.find(Hooks.class, "reference");
  private static final MethodHandle ENDED = CheckHooks.find(Hooks.class, "ended");
  private static final MethodHandle TAP = CheckHooks.find(Hooks.class, "tap");
  private static final MethodHandle ENTERED = CheckHooks.find(Hooks.class, "entered");
  private static final MethodHandle LEFT = CheckHooks.find(Hooks.class, "left");

  private Hooks() {}

  public static Object literal(String sites, int number) throws Throwable {
    return LITERAL.invokeExact(sites, number);
  }

  public static Object parameter(Object value, String sites, int number) throws Throwable {
    return PARAMETER.invokeExact(value, sites, number);
  }

  public static Object fieldRead(Object holder, Object value, String sites, int number) throws Throwable {
    return FIELD_READ.invokeExact(holder, value, sites, number);
  }

  public static void fieldWrite(Object holder, Object trail, String sites, int number) throws Throwable {
    FIELD_WRITE.invokeExact(holder, trail, sites, number);
  }

  public static Object elementRead(Object array, int index, Object value, String sites, int number) throws Throwable {
    return ELEMENT_READ.invokeExact(array, index, value, sites, number);
  }

  public static void elementWrite(Object array, int index, Object trail, String sites, int number) throws Throwable {
    ELEMENT_WRITE.invokeExact(array, index, trail, sites, number);
  }

  public static void returned(Object trail, String sites, int number) throws Throwable {
    RETURNED.invokeExact(trail, sites, number);
  }

  public static Object step(Object trail, String sites, int number) throws Throwable {
    return STEP.invokeExact(trail, sites, number);
  }

  public static void captured(Object trail, String sites, int number) throws Throwable {
    CAPTURED.invokeExact(trail, sites, number);
  }

  public static void crashes(Object trail, String sites, int number) throws Throwable {
    CRASHES.invokeExact(trail, sites, number);
  }

  public static void reached(int probe) throws Throwable {
    REACHED.invokeExact(probe);
  }

  public static int now() throws Throwable {
    return (int) NOW.invokeExact();
  }

  public static void argument(Object trail, String sites, int number) throws Throwable {
    ARGUMENT.invokeExact(trail, sites, number);
  }

  public static void open(Object container, String sites, int number) throws Throwable {
    OPEN.invokeExact(container, sites, number);
  }

  public static void give(Object container, String sites, int number) throws Throwable {
    GIVE.invokeExact(container, sites, number);
  }

  public static void fill(Object container, Object key, int since, String sites, int number) throws Throwable {
    FILL.invokeExact(container, key, since, sites, number);
  }

  public static void setField(Object target, Object name, int since, String sites, int number) throws Throwable {
    SET_FIELD.invokeExact(target, name, since, sites, number);
  }

  public static Object result(Object value, Object container, Object key, int since, String sites, int number)
      throws Throwable {
    return RESULT.invokeExact(value, container, key, since, sites, number);
  }

  public static Object element(Object value, Object list, int index, int since, String sites, int number)
      throws Throwable {
    return ELEMENT.invokeExact(value, list, index, since, sites, number);
  }

  public static void reference(int since, Object value, String sites, int number) throws Throwable {
    REFERENCE.invokeExact(since, value, sites, number);
  }

  public static void ended(int since) throws Throwable {
    ENDED.invokeExact(since);
  }

  public static void tap(Object object, String sites, int number) throws Throwable {
    TAP.invokeExact(object, sites, number);
  }

  public static void entered(String method) throws Throwable {
    ENTERED.invokeExact(method);
  }

  public static void left(String method) throws Throwable {
    LEFT.invokeExact(method);
  }
}
