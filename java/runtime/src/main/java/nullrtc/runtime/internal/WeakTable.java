package nullrtc.runtime.internal;

import java.lang.ref.WeakReference;

/**
 * Notes on objects, by their identity and a tag. It keeps no object alive, calls none of their methods, and never
 * grows.
 *
 * <p>Reads take no lock. A note is written before the null that it tells of, so whatever shows that null to another
 * thread shows the note too.
 */
abstract class WeakTable<T, V> {
  /** At most 7 MB, when all are in use. */
  private static final int BUCKETS = 1 << 14;
  private static final int WAYS = 8;

  private static final class Note<T, V> extends WeakReference<Object> {
    final int hash;
    final T tag;
    volatile V value;

    Note(Object object, int hash, T tag, V value) {
      super(object);
      this.hash = hash;
      this.tag = tag;
      this.value = value;
    }
  }

  /** Null until there is a note. */
  private volatile Note<T, V>[] notes;
  private int turn;

  /** Whether a full bucket should give up any other note first. */
  abstract boolean isPrecious(V value);

  /** Tells of a note that had to go while its object may still live. */
  void lost(T tag) {}

  final V get(Object object, T tag) {
    Note<T, V> note = notes == null ? null : find(object, hashOf(object, tag), tag);
    return note == null ? null : note.value;
  }

  /** A null {@code value} takes the note back. */
  @SuppressWarnings("unchecked")
  final synchronized void put(Object object, T tag, V value) {
    if (notes == null) {
      notes = (Note<T, V>[]) new Note < ?, ? > [BUCKETS * WAYS];
    }
    int hash = hashOf(object, tag);
    Note<T, V> known = find(object, hash, tag);
    if (known != null) {
      known.value = value;
    } else if (value != null) {
      notes[vacate(firstOf(hash))] = new Note<>(object, hash, tag, value);
    }
  }

  private Note<T, V> find(Object object, int hash, T tag) {
    Note<T, V>[] all = notes;
    for (int at = firstOf(hash), end = at + WAYS; at < end && all[at] != null; at++) {
      Note<T, V> note = all[at];
      if (note.hash == hash && note.tag == tag && note.get() == object) {
        return note;
      }
    }
    return null;
  }

  private int vacate(int first) {
    for (int at = first; at < first + WAYS; at++) {
      if (notes[at] == null || notes[at].value == null || notes[at].get() == null) {
        return at;
      }
    }
    int chosen = first;
    for (int tries = 0; tries < WAYS && (tries == 0 || isPrecious(notes[chosen].value)); tries++) {
      turn = (turn + 1) % WAYS;
      chosen = first + turn;
    }
    lost(notes[chosen].tag);
    return chosen;
  }

  private static int hashOf(Object object, Object tag) {
    return System.identityHashCode(object) + System.identityHashCode(tag);
  }

  private static int firstOf(int hash) {
    return (hash & BUCKETS - 1) * WAYS;
  }
}
