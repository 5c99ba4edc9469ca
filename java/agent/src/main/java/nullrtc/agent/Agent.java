package nullrtc.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.lang.instrument.Instrumentation;
import java.util.Set;
import nullrtc.runtime.internal.Code;
import nullrtc.runtime.internal.Launch;
import nullrtc.runtime.internal.Ownership;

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
    Records records = null;
    try {
      File unpacked = new File(folder);
      String[] launch =
          new String(Resources.drain(new FileInputStream(new File(unpacked, "launch.txt"))), UTF_8).split("\n", 3);
      Library library = new Library(unpacked, instrumentation);
      library.getAheadOfOtherVersions();
      records = Records.besideLog();
      Launch.configure(launch[0], launch[1]);
      Set<String> bundled = UsedLibraries.packagesIn("nullrtc.bundled");
      if (bundled != null) {
        Ownership.bundle(bundled);
      }
      Helper helper = new Helper(launch[2], unpacked, records);
      if (Launch.followsNulls(launch[0]) && records.file() != null) {
        Runtime.getRuntime().addShutdownHook(records.reachWriter());
      }
      Watchdog.watch(helper);
      instrumentation.addTransformer(new Transformer(instrumentation, helper, library, records, launch[0]));
      noteWhatCameFirst(instrumentation, records);
    } catch (Exception | LinkageError e) {
      Warnings.print("cannot start the agent, so no class gets checks: " + e);
      if (records != null) {
        records.lost("the agent did not start: " + e);
      }
    }
  }

  /** An AOT cache can load the program's jar before any agent starts. A run without checks must not pass for clean. */
  private static void noteWhatCameFirst(Instrumentation instrumentation, Records records) {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    int missed = 0;
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getClassLoader() == loader && !type.isArray() && !type.isSynthetic()) {
        String name = type.getName().replace('.', '/');
        String root = Roots.ofDefined(loader, name, type.getProtectionDomain());
        if (root.contains(".jar") && !name.startsWith("nullrtc/") && Ownership.of(root, name, loader) == Code.MAIN) {
          records.missed(name, Code.MAIN, "it was loaded before the agent");
          missed++;
        }
      }
    }
    if (missed > 0) {
      Warnings.print(missed + " of the program's classes were loaded before the agent, and get no checks; "
          + "make an AOT cache with -XX:-AOTClassLinking");
    }
  }
}
