package nullrtc.runtime;

import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/**
 * Loads the class that {@code -Dnullrtc.handler} names at the first violation, and hands violations to it.
 *
 * <p>Loading runs user code, which may wait for a thread that is itself reporting a violation, as when that thread
 * is initializing a class. So no lock is held, and other threads wait only for a while before they use the fallback.
 */
final class UserHandler implements ViolationHandler {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final String className;
  private final ViolationHandler fallback;
  private final AtomicReference<Long> loadingSince = new AtomicReference<>();
  private volatile ViolationHandler loaded;

  UserHandler(String className, ViolationHandler fallback) {
    this.className = className;
    this.fallback = fallback;
  }

  @Override
  public void handle(Violation violation) {
    if (loaded == null && loadingSince.compareAndSet(null, System.nanoTime())) {
      loaded = load();
    }
    while (loaded == null && System.nanoTime() - loadingSince.get() < PATIENCE_NANOS) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
    }
    (loaded != null ? loaded : fallback).handle(violation);
  }

  private ViolationHandler load() {
    try {
      Class<?> type = findClass();
      if (!ViolationHandler.class.isAssignableFrom(type)) {
        return giveUp("it does not implement " + ViolationHandler.class.getName());
      }
      return (ViolationHandler) type.getConstructor().newInstance();
    } catch (ClassNotFoundException e) {
      return giveUp("it is not 'log', 'throw' or a class on the class path");
    } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
      return giveUp("it must be a public, concrete class in an exported package, "
          + "with a public constructor without parameters");
    } catch (InvocationTargetException | ExceptionInInitializerError e) {
      return giveUp("it threw " + (e.getCause() != null ? e.getCause() : e));
    } catch (RuntimeException | LinkageError e) {
      return giveUp(e.toString());
    }
  }

  /** This library's own loader is not enough: under the agent it does not see a web application. */
  private Class<?> findClass() throws ClassNotFoundException {
    Class<?> site = CallStack.inspect(frames -> frames.site().type());
    ClassLoader[] nearby = {
      Thread.currentThread().getContextClassLoader(), site == null ? null : site.getClassLoader(),
    };
    for (ClassLoader loader : nearby) {
      try {
        return Class.forName(className, false, loader);
      } catch (ClassNotFoundException e) {
        // The next loader may have it.
      }
    }
    return Class.forName(className, false, ClassLoader.getSystemClassLoader());
  }

  private ViolationHandler giveUp(String reason) {
    StandardError.warn("cannot use -Dnullrtc.handler=" + className + ": " + reason + "; using 'log' instead");
    return fallback;
  }
}
