package nullrtc.runtime.internal;

import java.util.Base64;
import java.util.BitSet;

/** Which probes have run. {@code agent/src/probes.rs} numbers them. Public for the agent. */
public final class Reach {
  static final boolean[] PROBES = new boolean[1 << 20];

  private Reach() {}

  /**
   * For the list of classes.
   *
   * @return a bit for each probe, the lowest first, in Base64
   */
  public static String encoded() {
    BitSet bits = new BitSet();
    for (int probe = 0; probe < PROBES.length; probe++) {
      if (PROBES[probe]) {
        bits.set(probe);
      }
    }
    return Base64.getEncoder().encodeToString(bits.toByteArray());
  }
}
