package nullrtc.agent;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;

/**
 * Sees to it that classes which report can call the run-time library.
 *
 * <p>The library lies in the agent's jar, and so on the class path, and the JVM lets each module with a transformed
 * class read that. But some loaders, such as OSGi's, do not ask the class path. Each of those gets classes of its
 * own that forward the calls.
 */
final class Library {
  private static final String HOOKS = "nullrtc.runtime.internal.Hooks";
  private static final String[] HOOK_FILES = {
      "nullrtc/runtime/internal/CheckHooks.class", "nullrtc/runtime/internal/Hooks.class"};
  /** Only a library whose entry points are those of this one has this class. */
  private static final String SIGN_OF_KIN = "nullrtc/runtime/Owner.class";

  private final File folder;
  private final Instrumentation instrumentation;

  Library(File folder, Instrumentation instrumentation) {
    this.folder = folder;
    this.instrumentation = instrumentation;
  }

  /**
   * The agent's jar comes last on the class path. The boot class path comes first, at the cost of class data sharing.
   * A library with other entry points stays where it is, for the classes that were instrumented for it.
   */
  void getAheadOfOtherVersions() throws IOException {
    String own = "jar:" + address("nullrtc-agent.jar") + "!/";
    String first = Roots.ofResource(String.valueOf(ClassLoader.getSystemResource(SIGN_OF_KIN)), SIGN_OF_KIN);
    String version = "nullrtc/runtime/internal/version.txt";
    if (!first.equals(own) && !Arrays.equals(Resources.readIn(first, version), Resources.readIn(own, version))) {
      instrumentation.appendToBootstrapClassLoaderSearch(new JarFile(new File(folder, "nullrtc-runtime.jar")));
    }
  }

  void bringWithinReachOf(ClassLoader loader) throws IOException {
    if (isWithinReachOf(loader)) {
      return;
    }
    // The program's classes share a module with the agent's, and must not gain access to `java.lang` with them.
    try (URLClassLoader apart = new URLClassLoader(new URL[] {address("nullrtc-agent.jar")}, null)) {
      Class<?> definer = apart.loadClass(Definer.class.getName());
      openJavaLangTo(definer);
      for (String file : HOOK_FILES) {
        byte[] forwarder = Resources.readIn("jar:" + address("forwarder.jar") + "!/", file);
        definer.getMethod("define", ClassLoader.class, byte[].class).invoke(null, loader, forwarder);
      }
    } catch (ReflectiveOperationException e) {
      throw new IOException("the run-time library is out of its reach: " + (e.getCause() == null ? e : e.getCause()));
    }
  }

  /** The loader takes the same locks for this as for the superclass, which the JVM is about to ask it for. */
  private static boolean isWithinReachOf(ClassLoader loader) {
    try {
      Class.forName(HOOKS, false, loader);
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** By reflection, since the agent is compiled for Java 8. */
  private void openJavaLangTo(Class<?> type) throws ReflectiveOperationException {
    if (System.getProperty("java.specification.version").equals("1.8")) {
      return;
    }
    Object base = Class.class.getMethod("getModule").invoke(Object.class);
    Object module = Class.class.getMethod("getModule").invoke(type);
    Map<?, ?> opens = Collections.singletonMap("java.lang", Collections.singleton(module));
    Set<?> none = Collections.emptySet();
    Instrumentation
        .class.getMethod("redefineModule", base.getClass(), Set.class, Map.class, Map.class, Set.class, Map.class)
        .invoke(instrumentation, base, none, Collections.emptyMap(), opens, none, Collections.emptyMap());
  }

  private URL address(String file) throws IOException {
    return new File(folder, file).toURI().toURL();
  }
}
