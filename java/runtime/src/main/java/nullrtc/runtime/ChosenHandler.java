package nullrtc.runtime;

import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import nullrtc.runtime.internal.Breach;
import nullrtc.runtime.internal.StandardError;

/**
 * Loads the class that {@code -Dnullrtc.handler} names at the first violation, and hands violations to it. It is
 * public only for the rest of this library.
 *
 * <p>Loading runs user code, which may wait for a thread that is itself reporting a violation, as when that thread
 * is initializing a class. So no lock is held, and other threads wait only for a while before they use the log.
 */
public final class ChosenHandler {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final String className;
  private final AtomicReference<Long> loadingSince = new AtomicReference<>();
  private volatile boolean isDecided;
  /** Null if the class cannot be used. */
  private volatile ViolationHandler loaded;

  /**
   * Loads nothing yet.
   *
   * @param className that of the handler
   */
  public ChosenHandler(String className) {
    this.className = className;
  }

  /**
   * Hands a violation to the handler.
   *
   * @param breach what was broken
   * @param loaderOfSite gives the loader of the class that holds the check
   * @return false if there is no handler to take it
   */
  public boolean handle(Breach breach, Supplier<ClassLoader> loaderOfSite) {
    if (!isDecided && loadingSince.compareAndSet(null, System.nanoTime())) {
      loaded = load(breach, loaderOfSite.get());
      isDecided = true;
    }
    while (!isDecided && System.nanoTime() - loadingSince.get() < PATIENCE_NANOS) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
    }
    ViolationHandler handler = loaded;
    if (handler != null) {
      handler.handle(new Violation(breach));
    }
    return handler != null;
  }

  private ViolationHandler load(Breach first, ClassLoader ofSite) {
    try {
      // It fails if the program has the class of that name from an older version of this library.
      new Violation(first);
      Class<?> type = findClass(ofSite);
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
  private Class<?> findClass(ClassLoader ofSite) throws ClassNotFoundException {
    ClassLoader[] nearby = {Thread.currentThread().getContextClassLoader(), ofSite};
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
    return null;
  }
}
