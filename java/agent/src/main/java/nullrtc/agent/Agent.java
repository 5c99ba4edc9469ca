package nullrtc.agent;

import java.io.File;
import java.lang.instrument.Instrumentation;

/**
 * Where the JVM starts the agent.
 *
 * <p>This package runs before every program and inside every class load, mostly in the interpreter. So it has no
 * lambdas, streams or regular expressions, each of which loads dozens of classes.
 */
public final class Agent {
  private Agent() {}

  /**
   * Has every class that is loaded from now on instrumented. An exception would stop the JVM, so none gets out.
   *
   * @param folder where {@code nullrtc agent} has unpacked the agent and its options
   * @param instrumentation the JVM's
   */
  public static void premain(String folder, Instrumentation instrumentation) {
    try {
      File unpacked = new File(folder);
      Helper helper = new Helper(unpacked);
      Watchdog.watch(helper);
      instrumentation.addTransformer(new Transformer(instrumentation, helper, Library.in(unpacked, instrumentation)));
    } catch (Exception | LinkageError e) {
      Warnings.print("cannot start the agent, so no class gets checks: " + e);
    }
  }
}
