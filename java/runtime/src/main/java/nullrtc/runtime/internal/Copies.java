package nullrtc.runtime.internal;

import java.io.Serializable;

/** Which objects may have got their fields from another, with no constructor and no write that was observed. */
final class Copies {
  private static volatile boolean ofSerializable;
  private static volatile boolean ofAny;

  private Copies() {}

  /** The call at {@code site} is about to make such objects. */
  static void expect(Site site) {
    if (site.member.startsWith("java/") || site.member.contains("/SerializationUtils.")) {
      ofSerializable = true;
    } else {
      ofAny = true;
    }
  }

  /** Whether a null in a field of {@code holder}, which has no note of it, may be other than it seems. */
  static boolean mayMislead(Object holder, boolean othersHaveNotes, boolean hasUsualNull) {
    boolean mayBeRead = ofAny || ofSerializable && holder instanceof Serializable;
    return mayBeRead && (othersHaveNotes || hasUsualNull) || othersHaveNotes && holder instanceof Cloneable;
  }
}
