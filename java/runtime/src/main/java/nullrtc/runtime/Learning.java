package nullrtc.runtime;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * For {@code --learn}: tells the nulls that are evidence from those that are not, and logs one for each site.
 *
 * <p>A null argument waits until its method returns. If the method throws, it waits for good: each later call both
 * enters and returns, and so never counts as that call's return.
 */
final class Learning {
  private static final Set<String> KNOWN_SITES = ConcurrentHashMap.newKeySet();
  private static final ThreadLocal<Learning> OF_THREAD = ThreadLocal.withInitial(Learning::new);

  /** By the name of the method, which is a constant. */
  private final Map<String, Call> calls = new IdentityHashMap<>();

  private String lastEntered;
  /** The test that has last got null from a mock. */
  private StackTraceElement testWithMock;
  /** The top-level classes that this null may have reached. */
  private final Set<String> reachedByMock = new HashSet<>();

  /** A call that was given null. */
  private static final class Call {
    final List<Violation> nulls = new ArrayList<>();
    /** How many later calls of the method have not returned. */
    int nested;
  }

  private Learning() {}

  static boolean isKnown(String site) {
    return site != null && KNOWN_SITES.contains(site);
  }

  static void entered(String method) {
    Learning thread = OF_THREAD.get();
    thread.lastEntered = method;
    Call call = thread.calls.get(method);
    if (call != null) {
      call.nested++;
    }
  }

  static void returned(String method) {
    Learning thread = OF_THREAD.get();
    Call call = thread.calls.get(method);
    if (call != null && call.nested-- == 0) {
      thread.calls.remove(method);
      call.nulls.forEach(Learning::accept);
    }
  }

  static void consider(Violation violation) {
    Learning thread = OF_THREAD.get();
    if (violation.key == null || thread.mayBeOfMock(violation)) {
      return;
    }
    Call call = violation.key.value().equals("parameter") ? thread.currentCall() : thread.callThatStores(violation);
    if (call == null) {
      accept(violation);
    } else if (!call.nulls.contains(violation)) {
      call.nulls.add(violation);
    }
  }

  /** Later in that test, so is any null that is read, or that is handed on by a class which the first has reached. */
  private boolean mayBeOfMock(Violation violation) {
    boolean isSameTest = Echoes.isSameMethod(testWithMock, violation.test);
    if (violation.isFromMock && !isSameTest) {
      testWithMock = violation.test;
      reachedByMock.clear();
    }
    String kind = violation.kind();
    boolean isRead = kind.endsWith("-read") || kind.equals("array-load") || kind.equals("boundary-call-return");
    if (!violation.isFromMock && !(isSameTest && (isRead || reachedByMock.contains(topLevel(violation.blame()))))) {
      return false;
    }
    reachedByMock.add(topLevel(violation.site()));
    reachedByMock.add(topLevel(violation.blame()));
    return true;
  }

  private static String topLevel(StackTraceElement frame) {
    int nested = frame.getClassName().indexOf('$');
    return nested < 0 ? frame.getClassName() : frame.getClassName().substring(0, nested);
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
  private Call callThatStores(Violation violation) {
    SiteKey key = violation.key;
    String method = key.holderClass().replace('.', '/') + "." + key.member() + key.descriptor();
    Call call = key.kind().equals("field-write") && !key.isInLambda() ? calls.get(method.intern()) : null;
    return call != null && call.nested == 0 ? call : null;
  }

  private static void accept(Violation violation) {
    if (KNOWN_SITES.add(violation.key.encoded())) {
      violation.isLearnt = true;
      Dispatcher.log(violation);
    }
  }
}
