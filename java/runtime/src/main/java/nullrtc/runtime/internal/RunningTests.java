package nullrtc.runtime.internal;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Knows which tests are running, from what their frameworks tell their listeners. It asks those by reflection. */
final class RunningTests {
  private static final int DEEPEST_TEST = 4096;
  /** {@code ITestResult.STARTED}. */
  private static final Integer STARTED_IN_TESTNG = 16;
  private static final Integer FAILED_IN_TESTNG = 2;
  private static final Map<Thread, Running> BY_THREAD = new ConcurrentHashMap<>();

  /** A test, or a class or suite of them. */
  private static final class Running {
    final Object description;
    final Running outer;

    Running(Object description, Running outer) {
      this.description = description;
      this.outer = outer;
    }
  }

  static final class Name {
    final String className;
    final String method;
    /** What the framework shows, or null. */
    final String title;

    Name(Object className, Object method, Object title) {
      this.className = String.valueOf(className);
      this.method = String.valueOf(method);
      this.title = title == null ? null : title.toString();
    }
  }

  private RunningTests() {}

  static void tell(Object description, Site site) {
    Thread thread = Thread.currentThread();
    if (site.has(Site.TEST_STARTS)
        || site.has(Site.TEST_STATUS) && STARTED_IN_TESTNG.equals(get(description, "getStatus"))) {
      Running outer = BY_THREAD.get(thread);
      BY_THREAD.put(
          thread, outer != null && outer.description == description ? outer : new Running(description, outer));
      Flight.current().clear();
      if (BY_THREAD.size() == 1) {
        Crashes.forget();
      }
    } else if (!end(thread, description)) {
      BY_THREAD.keySet().forEach(other -> end(other, description));
    }
  }

  /** The exception in what a framework tells of a test's end, or null if the test has not failed. */
  static Throwable failureIn(Object result) {
    Object status = get(result, "getStatus");
    Object failure = get(result, status == null ? "getException" : "getThrowable");
    failure = failure instanceof Optional ? ((Optional<?>) failure).orElse(null) : failure;
    boolean hasFailed = status == null || FAILED_IN_TESTNG.equals(status) || status.toString().equals("FAILED");
    return hasFailed && failure instanceof Throwable ? (Throwable) failure : null;
  }

  /** That of this thread or, on one that a test has started, the only test there is. It may be null. */
  static Name current() {
    Name only = nameOf(BY_THREAD.get(Thread.currentThread()));
    if (only != null) {
      return only;
    }
    for (Running running : BY_THREAD.values()) {
      Name name = nameOf(running);
      if (name != null && only != null) {
        return null;
      }
      only = name != null ? name : only;
    }
    return only;
  }

  /** The test code that a framework has called by reflection or, without one, the outermost but for {@code main}. */
  static StackTraceElement frameOfTest(Frames frames) {
    Frame found = null;
    boolean isCalledByName = false;
    for (int depth = 0; depth < DEEPEST_TEST && frames.get(depth) != null; depth++) {
      Frame frame = frames.get(depth);
      if (frame.code() == Code.TEST && !Relays.isProxy(frame)) {
        boolean isByName = frames.get(depth + 1) != null && Relays.isReflection(frames.get(depth + 1));
        if (isByName || found == null || (!isCalledByName && !frame.methodName().equals("main"))) {
          found = frame;
          isCalledByName = isByName;
        }
      }
    }
    return found == null ? null : found.place();
  }

  private static boolean end(Thread thread, Object description) {
    Running running = BY_THREAD.get(thread);
    while (running != null && !running.description.equals(description)) {
      running = running.outer;
    }
    if (running != null && running.outer == null) {
      BY_THREAD.remove(thread);
    } else if (running != null) {
      BY_THREAD.put(thread, running.outer);
    }
    return running != null;
  }

  /** Null for a class or a suite. A dynamic test has the method that made it, and a title of its own. */
  private static Name nameOf(Running running) {
    Object title = running == null ? null : get(running.description, "getDisplayName");
    for (; running != null; running = running.outer) {
      Object test = running.description;
      Object source = get(test, "getSource");
      Object ofPlatform = source instanceof Optional ? ((Optional<?>) source).orElse(null) : null;
      if (get(ofPlatform, "getMethodName") != null) {
        return new Name(get(ofPlatform, "getClassName"), get(ofPlatform, "getMethodName"), title);
      } else if (get(test, "getMethodName") != null) { // JUnit 4
        return new Name(get(test, "getClassName"), get(test, "getMethodName"), null);
      } else if (get(test, "getStatus") != null) { // TestNG
        return new Name(get(get(test, "getTestClass"), "getName"), get(test, "getName"), null);
      }
    }
    return null;
  }

  private static Object get(Object object, String getter) {
    return object == null ? null : get(object, object.getClass(), getter);
  }

  /** The object's own class may be closed to reflection, while one of its supertypes is open. */
  private static Object get(Object object, Class<?> type, String getter) {
    try {
      Method method = type.getMethod(getter);
      return method.invoke(object);
    } catch (IllegalAccessException e) {
      Object found = type.getSuperclass() == null ? null : get(object, type.getSuperclass(), getter);
      for (Class<?> above : type.getInterfaces()) {
        found = found != null ? found : get(object, above, getter);
      }
      return found;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return null;
    }
  }
}
