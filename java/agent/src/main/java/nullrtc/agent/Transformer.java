package nullrtc.agent;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import nullrtc.runtime.internal.Code;
import nullrtc.runtime.internal.Launch;
import nullrtc.runtime.internal.Ownership;
import nullrtc.runtime.internal.TestTools;

/**
 * Takes each class to the helper, and answers the helper's questions from the class's loader.
 *
 * <p>No lock of the agent is held while a loader's code runs, so the agent adds nothing to the order of locks.
 */
final class Transformer implements ClassFileTransformer {
  private final Instrumentation instrumentation;
  private final Helper helper;
  private final Library library;
  private final Records records;
  private final boolean reports;
  private final boolean followsNulls;
  private final ClassLoader platformLoader = platformLoader();
  private final UsedLibraries usedLibraries = new UsedLibraries();
  private final Loaders loaders = new Loaders();

  Transformer(Instrumentation instrumentation, Helper helper, Library library, Records records, String mode)
      throws IOException {
    this.instrumentation = instrumentation;
    this.helper = helper;
    this.library = library;
    this.records = records;
    reports = !mode.equals("throw");
    followsNulls = Launch.followsNulls(mode);
    // It reads a resource, which is best not done while a class is being loaded.
    TestTools.isObserved("");
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (loader == null || loader == platformLoader || (name != null && passesOver(name))) {
      return null;
    }
    // In doubt, a class that is missed counts as the program's.
    Code owner = Code.MAIN;
    try {
      if (isProxy(domain, bytes)) {
        return null;
      }
      String root = Roots.ofDefined(loader, name, domain);
      owner = Ownership.of(Roots.forOwner(root, name), name == null ? "" : name, loader);
      return instrument(loader, name, redefined != null, root, owner, bytes);
    } catch (Throwable e) { // The JVM would drop it in silence.
      records.missed(name, owner, e.toString());
      if (loaders.of(loader).isFirstFailure()) {
        String which = name == null ? "a class" : name.replace('/', '.');
        Warnings.print(
            which + " gets no checks, and other classes of its " + loader.getClass().getName() + " may get none: " + e);
      }
      return null;
    }
  }

  private byte[] instrument(ClassLoader loader, String name, boolean isRedefined, String root, Code owner, byte[] bytes)
      throws IOException {
    Loaders.Entry entry = loaders.of(loader);
    boolean isTool = followsNulls && owner == Code.LIBRARY && name != null && TestTools.isObserved(name);
    // Tests get no checks, but their nulls are followed.
    if (root.startsWith("jrt:/java.") || root.startsWith("jrt:/jdk.") || (owner == Code.TEST && !followsNulls)) {
      return null;
    }
    boolean isFollowed = isTool || followsNulls && owner != Code.LIBRARY;
    if (owner == Code.LIBRARY && !isTool && !usedLibraries.hold(name)) {
      return null;
    }
    // A class that cannot be read back must reach the helper now, since others may need its declarations.
    boolean canBeSpared = name != null && !isRedefined && !root.equals(Roots.UNKNOWN) && !isFollowed;
    if (canBeSpared && entry.packages.admitAsBare(root, name, bytes)) {
      return null;
    }
    Exchange exchange = new Exchange(entry.id, isRedefined, owner, isTool, root, bytes);
    if (canBeSpared && entry.packages.meet(root, name)) {
      exchange.questions = new Question[] {Question.forPackageOf(root, name)};
    }
    if (!settle(exchange, loader)) {
      records.missed(name, owner, "the helper process was lost");
      return null;
    }
    if (canBeSpared && exchange.isInBarePackage) {
      entry.packages.addBare(root, name, bytes);
    }
    if (exchange.instrumented != null && (reports || owner == Code.LIBRARY) && !entry.reachesLibrary) {
      library.bringWithinReachOf(loader);
      entry.reachesLibrary = true;
    }
    return exchange.instrumented;
  }

  /** Answers the helper until it has no more questions. False if it is lost. */
  private boolean settle(Exchange exchange, ClassLoader loader) throws IOException {
    do {
      for (Question question : exchange.questions) {
        question.answerFrom(loader);
      }
      exchange.collectedLoaders = loaders.takeCollected();
      if (!helper.carryOut(exchange)) {
        return false;
      }
    } while (exchange.questions.length > 0);
    return true;
  }

  /** The plainest of the generated classes, which the helper would leave alone after a search for their files. */
  private static boolean isProxy(ProtectionDomain domain, byte[] bytes) {
    return Roots.locationOf(domain) == null && (Packages.mentions(bytes, "$$") || Packages.mentions(bytes, "$Proxy"))
        && !Packages.mentions(bytes, "LineNumberTable");
  }

  private boolean passesOver(String name) {
    if (name.startsWith("org/jacoco/agent/rt/") && name.endsWith("/PreMain")) {
      getBehindJacoco();
    }
    return name.startsWith("nullrtc/agent/") || name.startsWith("nullrtc/runtime/");
  }

  /**
   * JaCoCo knows a class by a checksum of its bytes, so it must see them first. The JVM calls transformers that can
   * retransform after all that cannot. Without JaCoCo the early place is better: the JVM keeps what was made there
   * when a class is retransformed, and a mock's code always comes before the checks.
   */
  private void getBehindJacoco() {
    if (instrumentation.removeTransformer(this)) {
      instrumentation.addTransformer(this, true);
    }
  }

  private static ClassLoader platformLoader() {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    while (loader.getParent() != null) {
      loader = loader.getParent();
    }
    // A program's own system loader may have no parent.
    return loader.getClass().getClassLoader() == null ? loader : null;
  }
}
