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
    final T tag;
    volatile V value;

    Note(Object object, T tag, V value) {
      super(object);
      this.tag = tag;
      this.value = value;
    }
  }

  /** Null until there is a note. */
  private volatile Note<T, V>[] notes;
  /** Beside the notes, so that a search touches none but the one that it finds. 0 marks a place that was never used. */
  private int[] hashes;
  private int turn;

  /** A full bucket gives up the note for which this is greatest. */
  abstract int spareness(V value);

  /** Tells of a note that had to go while its object may still live. */
  void lost(T tag, V value) {}

  final V get(Object object, T tag) {
    Note<T, V> note = notes == null ? null : find(object, hashOf(object, tag), tag);
    return note == null ? null : note.value;
  }

  /** A null {@code value} takes the note back. */
  @SuppressWarnings("unchecked")
  final synchronized void put(Object object, T tag, V value) {
    if (notes == null) {
      hashes = new int[BUCKETS * WAYS];
      notes = (Note<T, V>[]) new Note < ?, ? > [BUCKETS * WAYS];
    }
    int hash = hashOf(object, tag);
    Note<T, V> known = find(object, hash, tag);
    if (known != null) {
      known.value = value;
    } else if (value != null) {
      int place = vacate(firstOf(hash));
      notes[place] = new Note<>(object, tag, value);
      hashes[place] = hash;
    }
  }

  private Note<T, V> find(Object object, int hash, T tag) {
    Note<T, V>[] all = notes;
    for (int at = firstOf(hash), end = at + WAYS; at < end; at++) {
      Note<T, V> note = hashes[at] == hash ? all[at] : null;
      if (note != null && note.tag == tag && note.get() == object) {
        return note;
      }
    }
    return null;
  }

  /** A place in the bucket: a free one if there is any. Notes of garbage stay until the collector has run. */
  private int vacate(int first) {
    turn = (turn + 1) % WAYS;
    for (int step = 0; step < WAYS; step++) {
      int at = first + (turn + step) % WAYS;
      if (hashes[at] == 0 || notes[at].value == null || notes[at].get() == null) {
        return at;
      }
    }
    int chosen = first + turn;
    for (int at = first, most = spareness(notes[chosen].value); at < first + WAYS; at++) {
      int spareness = spareness(notes[at].value);
      chosen = spareness > most ? at : chosen;
      most = Math.max(most, spareness);
    }
    lost(notes[chosen].tag, notes[chosen].value);
    return chosen;
  }

  private static int hashOf(Object object, Object tag) {
    return System.identityHashCode(object) + System.identityHashCode(tag) | Integer.MIN_VALUE;
  }

  private static int firstOf(int hash) {
    return (hash & BUCKETS - 1) * WAYS;
  }
}
