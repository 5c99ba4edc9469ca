package app;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The main code that all random programs share. */
final class World {
  static final ExecutorService WORKER = Executors.newSingleThreadExecutor();

  static boolean yes() {
    return true;
  }

  static String word() {
    return "word";
  }

  static void fail(String unused) {
    throw new IllegalStateException();
  }

  static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
