package nulls;

import java.util.function.IntSupplier;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Meets the same null again and again, as deep in the stack as a test runs. */
@NullMarked
@State(Scope.Thread)
@OperationsPerInvocation(Nulls.CALLS)
public class Nulls {
  static final int CALLS = 10_000;
  private static final int FRAMES = 70;

  interface Repository {
    @Nullable String find(int key);
  }

  /** The benchmark moves this class among the tests' classes. */
  static class Fake implements Repository {
    @Override
    public @Nullable String find(int key) {
      return null;
    }
  }

  private final Repository repository = new Fake();
  private @Nullable String nothing;

  @Benchmark
  public int lawfulNull() {
    return below(FRAMES, () -> {
      int found = 0;
      for (int key = 0; key < CALLS; key++) {
        found += repository.find(key) == null ? 0 : 1;
      }
      return found;
    });
  }

  @Benchmark
  public int lawfulNullHandedOn() {
    return below(FRAMES, () -> {
      int found = 0;
      for (int key = 0; key < CALLS; key++) {
        found += cached(key) == null ? 0 : 1;
      }
      return found;
    });
  }

  @Benchmark
  public int repeatedViolation() {
    return below(FRAMES, () -> {
      int sum = 0;
      for (int call = 0; call < CALLS; call++) {
        sum += take(nothing);
      }
      return sum;
    });
  }

  private @Nullable String cached(int key) {
    return repository.find(key);
  }

  private static int take(String text) {
    return 1;
  }

  private static int below(int frames, IntSupplier work) {
    return frames == 0 ? work.getAsInt() : below(frames - 1, work) + 1;
  }
}
