package nullrtc.runtime;

/**
 * Links a violation to the earlier one that it follows from.
 *
 * <p>In report mode a null goes on, and fails check after check. Once a test has broken a contract, all that follows on
 * its thread under the same test method is the test's. Elsewhere an echo is the same null one step further on.
 */
final class Echoes {
  private static final ThreadLocal<Echoes> OF_THREAD = ThreadLocal.withInitial(Echoes::new);
  private static final int DEEPEST_TEST = 4096;
  private static final String[] NULL_TESTERS = {"com.google.common.testing.", "nl.jqno.equalsverifier."};

  /** The first violation that the running test was to blame for. */
  private Violation ofTest;
  private Violation latest;
  /** The method that the null of the latest violation is in now. */
  private StackTraceElement holder;

  private Echoes() {}

  /** Fills in the test and the cause. The search for the test is spared for what {@code isKnown} already. */
  static Violation trace(Violation violation, Frames frames, boolean isKnown) {
    Echoes thread = OF_THREAD.get();
    if (!isKnown || violation.owner == Owner.TEST || thread.ofTest != null) {
      violation.test = testMethod(frames);
    }
    if (violation.test != null && isUnderNullTester(frames)) {
      violation.owner = Owner.TEST;
      violation.jar = null;
    }
    thread.link(violation, frames);
    return violation;
  }

  /**
   * For a null that {@code method} takes without a check. A test that passes it has broken the contract all the same.
   */
  static void witness(String method) {
    Violation unlogged = CallStack.inspect(frames -> {
      Violation passed = new Violation("", method, null, frames.site().place(), frames.site().place());
      passed.test = Relays.isCalledByTest(frames) ? testMethod(frames) : null;
      return passed;
    });
    Echoes thread = OF_THREAD.get();
    if (unlogged.test == null) {
      Repeats.OF_WITNESSES.count(method);
    } else if (thread.ofTest == null || !isSameMethod(thread.ofTest.test, unlogged.test)) {
      thread.ofTest = unlogged;
    }
  }

  private void link(Violation violation, Frames frames) {
    if (ofTest != null && !isSameMethod(ofTest.test, violation.test)) {
      ofTest = null;
    }
    if (ofTest != null && violation.owner != Owner.TEST) {
      violation.owner = Owner.TEST;
      violation.jar = null;
      violation.cause = ofTest.site();
    } else if (latest != null && !latest.equals(violation) && followsLatest(violation)) {
      violation.cause = latest.cause != null ? latest.cause : latest.site();
    }
    if (ofTest == null && violation.owner == Owner.TEST && violation.test != null) {
      ofTest = violation;
    }
    latest = violation;
    int caller = isReturn(violation) ? Relays.callerOf(frames, 0) : 0;
    // A null that is first seen as it is stored has arrived. The next one in that method is another.
    boolean hasArrived = violation.cause == null && violation.kind().endsWith("-write");
    holder = caller < 0 || hasArrived ? null : frames.get(caller).place();
  }

  private boolean followsLatest(Violation violation) {
    if (violation.kind().equals("boundary-call-return")) {
      return isReturn(latest) && violation.site().equals(holder);
    }
    return isSameMethod(holder, violation.blame());
  }

  /** Whether a library that tries null on every parameter lies between the check and the nearest test code. */
  private static boolean isUnderNullTester(Frames frames) {
    for (int depth = 0; frames.get(depth) != null && frames.get(depth).owner() != Owner.TEST; depth++) {
      for (String prefix : NULL_TESTERS) {
        if (frames.get(depth).className().startsWith(prefix)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isReturn(Violation violation) {
    return violation.kind().endsWith("-return") && !violation.kind().equals("boundary-call-return");
  }

  /** The test code that a framework has called by reflection or, without one, the outermost but for {@code main}. */
  static StackTraceElement testMethod(Frames frames) {
    Frame found = null;
    boolean isCalledByName = false;
    for (int depth = 0; depth < DEEPEST_TEST && frames.get(depth) != null; depth++) {
      Frame frame = frames.get(depth);
      if (frame.owner() == Owner.TEST && !Relays.isProxy(frame)) {
        boolean isByName = frames.get(depth + 1) != null && Relays.isReflection(frames.get(depth + 1));
        if (isByName || found == null || (!isCalledByName && !frame.methodName().equals("main"))) {
          found = frame;
          isCalledByName = isByName;
        }
      }
    }
    return found == null ? null : found.place();
  }

  static boolean isSameMethod(StackTraceElement one, StackTraceElement other) {
    return one != null && other != null && one.getClassName().equals(other.getClassName())
        && one.getMethodName().equals(other.getMethodName());
  }
}
