package nullrtc.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.lang.instrument.Instrumentation;
import nullrtc.runtime.Ownership;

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
      String[] launch =
          new String(Resources.drain(new FileInputStream(new File(unpacked, "launch.txt"))), UTF_8).split("\n", 3);
      boolean reports = !launch[0].equals("throw");
      Library library = new Library(unpacked, instrumentation);
      library.getAheadOfOtherVersions();
      Ownership.configure(launch[1], launch[0]);
      Records records = Records.besideLog();
      Helper helper = new Helper(launch[2], unpacked, records.file());
      Watchdog.watch(helper);
      instrumentation.addTransformer(new Transformer(instrumentation, helper, library, records, reports));
    } catch (Exception | LinkageError e) {
      Warnings.print("cannot start the agent, so no class gets checks: " + e);
    }
  }
}
