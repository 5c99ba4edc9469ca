package nullrtc.runtime.internal;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * For {@code --learn}: logs a null argument only once its method has returned.
 *
 * <p>If the method throws, the null waits for good: each later call both enters and returns, and so never counts as
 * that call's return.
 */
final class Learning {
  private static final ThreadLocal<Learning> OF_THREAD = ThreadLocal.withInitial(Learning::new);

  /** By the name of the method, which is a constant. */
  private final Map<String, Call> calls = new IdentityHashMap<>();
  private String lastEntered;

  /** A call that was given null. */
  private static final class Call {
    final List<Trail> nulls = new ArrayList<>();
    /** How many later calls of the method have not returned. */
    int nested;
  }

  private Learning() {}

  static void entered(String method) {
    Learning thread = OF_THREAD.get();
    thread.lastEntered = method;
    Call call = thread.calls.get(method);
    if (call != null) {
      call.nested++;
    }
  }

  static void left(String method) {
    Learning thread = OF_THREAD.get();
    Call call = thread.calls.get(method);
    if (call != null && call.nested-- == 0) {
      thread.calls.remove(method);
      call.nulls.forEach(Learning::accept);
    }
  }

  static void consider(Trail trail) {
    Learning thread = OF_THREAD.get();
    SiteKey key = trail.breach.key;
    Call call = key.value().equals("parameter") ? thread.currentCall() : thread.callThatStores(key);
    if (call == null) {
      accept(trail);
    } else if (!call.nulls.contains(trail)) {
      call.nulls.add(trail);
    }
  }

  private Call currentCall() {
    Call call = calls.get(lastEntered);
    if (call == null || call.nested > 0) {
      call = new Call();
      calls.put(lastEntered, call);
    }
    return call;
  }

  /** A method may store its argument before it refuses it. */
  private Call callThatStores(SiteKey key) {
    String method = key.holderClass().replace('.', '/') + "." + key.member() + key.descriptor();
    Call call = key.kind().equals("field-write") && !key.isInLambda() ? calls.get(method.intern()) : null;
    return call != null && call.nested == 0 ? call : null;
  }

  private static void accept(Trail trail) {
    Dispatcher.LOG.record(trail, true);
    trail.isSettled = true;
  }
}
