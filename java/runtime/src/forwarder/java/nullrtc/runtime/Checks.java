package nullrtc.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Stands in for the library's class of this name, in a loader that hides the agent's jar from its classes. */
public final class Checks {
  private static final MethodHandle NON_NULL = find("nonNull", Object.class, String.class, String.class);
  private static final MethodHandle VIOLATED = find("violated", String.class, String.class, Throwable.class);
  private static final MethodHandle RETURNED_BY_TEST = find("returnedByTest", Object.class, String.class);

  private static final MethodHandle TOLERATED = find("tolerated", Object.class, String.class);
  private static final MethodHandle ENTERED = find("entered", String.class);
  private static final MethodHandle RETURNED = find("returned", String.class);

  private Checks() {}

  /**
   * Forwards a null.
   *
   * @param value the value under contract
   * @param message what to tell people
   * @param site the encoded key of the check
   * @throws Throwable what the handler throws
   */
  public static void nonNull(Object value, String message, String site) throws Throwable {
    if (value == null) {
      NON_NULL.invokeExact(value, message, site);
    }
  }

  /**
   * Forwards a violation.
   *
   * @param message what to tell people
   * @param site the encoded key of the check
   * @param exception what the {@code throw} handler throws
   * @throws Throwable what the handler throws
   */
  public static void violated(String message, String site, Throwable exception) throws Throwable {
    VIOLATED.invokeExact(message, site, exception);
  }

  /**
   * For stored classes whose checks have no key.
   *
   * @param value the value under contract
   * @param message what to report
   * @throws Throwable what the handler throws
   */
  public static void nonNull(Object value, String message) throws Throwable {
    nonNull(value, message, null);
  }

  /**
   * For stored classes whose checks have no key.
   *
   * @param message what to report
   * @param exception what the {@code throw} handler throws
   * @throws Throwable what the handler throws
   */
  public static void violated(String message, Throwable exception) throws Throwable {
    violated(message, null, exception);
  }

  /**
   * Forwards the null of a test double.
   *
   * @param value what it returns
   * @param unused the message that every check has
   * @throws Throwable never
   */
  public static void returnedByTest(Object value, String unused) throws Throwable {
    if (value == null) {
      RETURNED_BY_TEST.invokeExact(value, unused);
    }
  }

  /**
   * Forwards a null that a method has its own answer to.
   *
   * @param value the argument
   * @param method its class and name
   * @throws Throwable never
   */
  public static void tolerated(Object value, String method) throws Throwable {
    if (value == null) {
      TOLERATED.invokeExact(value, method);
    }
  }

  /**
   * Forwards the start of a method.
   *
   * @param method its class, name and descriptor
   * @throws Throwable never
   */
  public static void entered(String method) throws Throwable {
    ENTERED.invokeExact(method);
  }

  /**
   * Forwards its return.
   *
   * @param method its class, name and descriptor
   * @throws Throwable never
   */
  public static void returned(String method) throws Throwable {
    RETURNED.invokeExact(method);
  }

  private static MethodHandle find(String name, Class<?>... parameters) {
    try {
      Class<?> ofAgent = Class.forName(Checks.class.getName(), false, ClassLoader.getSystemClassLoader());
      return MethodHandles.publicLookup().findStatic(ofAgent, name, MethodType.methodType(void.class, parameters));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the run-time library of nullrtc is not on the class path", e);
    }
  }
}
