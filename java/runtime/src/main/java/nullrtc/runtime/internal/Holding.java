package nullrtc.runtime.internal;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** The trails of the latest nulls that went into one array, collection, map or future. Its views share it. */
final class Holding {
  /** For a null whose place is not known. */
  static final int NO_KEY = Integer.MIN_VALUE;
  /** For a null that is itself the key of a map. */
  static final int AS_KEY = NO_KEY + 1;
  /** How many elements a lawful null may cost a look at. */
  static final int LARGEST_SEARCHED = 32;
  private static final int MOST = 16;
  private static final int LARGEST_COUNTED = 1000;

  /** For a future, the function that will give its value. It may be null. */
  final Callback function;
  /** Where and when that function was handed over. */
  private final Site handover;
  private final int since;
  /** The map whose entries were last asked for. */
  WeakReference<Object> opened;
  /** An index, or the hash of a key, for each trail. */
  private int[] keys = new int[1];
  private Trail[] trails = new Trail[1];
  private int size;
  /** Whether a null may be in another place than its key says, or has been forgotten. */
  private boolean isLoose;
  /** Whether its container may hold nulls of several births, so that only a key can tell which one comes out. */
  private boolean isUnsure;
  /** Whether its indices are those of another array. */
  private boolean isShifted;
  /** For a stream: whether its nulls lie before a stage that may have put others in their place. */
  private boolean isMapped;
  /** Nulls without a key come out in the order in which they went in. */
  private int turn;

  Holding() {
    this(null, null, 0);
  }

  Holding(Callback function, Site handover, int since) {
    this.handover = handover;
    this.function = function;
    this.since = since;
  }

  /** Only the JDK's plain values are asked for a hash, so that no code of the program runs. */
  static int keyOf(Object key) {
    boolean isPlain = key instanceof String || key instanceof Enum || key instanceof Integer || key instanceof Long
        || key instanceof Character || key instanceof Class;
    return isPlain ? Math.max(key.hashCode(), AS_KEY + 1) : NO_KEY;
  }

  @SuppressWarnings("deprecation") // Its successor came with Java 19.
  static int keyOfThread() {
    return (int) Thread.currentThread().getId() & Integer.MAX_VALUE;
  }

  synchronized void add(int key, Trail trail) {
    int same = key == NO_KEY ? -1 : indexOf(key);
    if (same >= 0 || size == MOST) {
      isLoose |= same < 0;
      isUnsure |= same < 0 && keys[0] != NO_KEY;
      remove(Math.max(same, 0), 1);
    } else if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      trails = Arrays.copyOf(trails, 2 * size);
    }
    if (size == 0) {
      trail.countNote();
    } else {
      isUnsure |= trail.start() != trails[size - 1].start();
    }
    keys[size] = key;
    trails[size++] = trail;
  }

  /** Takes one lock at a time, since two containers may be copied into each other. */
  void addAll(Holding other, boolean keepsPlaces) {
    boolean wasLoose;
    boolean wasUnsure;
    boolean wasShifted;
    boolean wasMapped;
    int[] otherKeys;
    Trail[] otherTrails;
    synchronized (other) {
      otherKeys = Arrays.copyOf(other.keys, other.size);
      otherTrails = Arrays.copyOf(other.trails, other.size);
      wasLoose = other.isLoose;
      wasUnsure = other.isUnsure;
      wasShifted = other.isShifted;
      wasMapped = other.isMapped;
    }
    synchronized (this) {
      for (int at = 0; at < otherKeys.length && other != this; at++) {
        add(otherKeys[at], otherTrails[at]);
      }
      isLoose |= wasLoose || !keepsPlaces;
      isUnsure |= wasUnsure;
      isMapped |= wasMapped;
      isShifted |= wasShifted || !keepsPlaces;
    }
  }

  synchronized void map() {
    isMapped = true;
  }

  /** For a function of a stream, whose own stage has {@code fed}. That one knows better if it comes before the map. */
  Holding orEarlierStage(Holding fed) {
    synchronized (this) {
      if (!isMapped || isUnsure || fed == null) {
        return this;
      }
    }
    return fed.latest() == latest() ? fed : this;
  }

  /** Its nulls change places. */
  synchronized void shift() {
    isLoose = isShifted = true;
  }

  synchronized void forget(int key) {
    int found = indexOf(key);
    if (found >= 0) {
      remove(found, 1);
    }
  }

  /** For a container that may also hold nulls of which it knows nothing. */
  synchronized void doubt() {
    isUnsure = true;
  }

  /** An array has nulls that nobody wrote, and a list or a stream of it does not tell them from the others. */
  synchronized void doubtUnlessAllKnown(Object[] array) {
    isUnsure |= array.length > LARGEST_SEARCHED;
    for (int at = 0; at < array.length && !isUnsure; at++) {
      isUnsure = array[at] == null && indexOf(at) < 0;
    }
  }

  /** {@code trail} is one of its own, and was not found by a key. */
  synchronized Trail picked(Trail trail) {
    return Trail.guessIf(isUnsure || isMapped, trail);
  }

  synchronized void clear() {
    size = 0;
    isLoose = isUnsure = isShifted = isMapped = false;
  }

  /** All its nulls take a step together. */
  synchronized void extend(Site site) {
    for (int at = 0; at < size; at++) {
      trails[at] = site.after(trails[at]);
    }
  }

  /** Null if there is none with that key. */
  synchronized Trail at(int key) {
    int found = indexOf(key);
    return found < 0 ? null : key == NO_KEY ? picked(trails[found]) : trails[found];
  }

  synchronized Trail inArrayAt(int index) {
    Trail exact = at(index);
    if (exact != null) {
      return (isUnsure || isMapped) && (isShifted || indexOf(NO_KEY) >= 0) ? picked(exact) : exact;
    }
    return isLoose || indexOf(NO_KEY) >= 0 ? next() : null;
  }

  synchronized List<Trail> all() {
    List<Trail> all = Arrays.asList(Arrays.copyOf(trails, size));
    all.replaceAll(this::picked);
    return all;
  }

  synchronized Trail latest() {
    return size == 0 ? null : trails[size - 1];
  }

  /** For a null that comes out with no word of its place. Values come before keys. */
  synchronized Trail next() {
    Trail returned = function == null ? null : ofFunction();
    for (int tries = 0; returned == null && tries < size; tries++) {
      turn %= size;
      if (keys[turn++] != AS_KEY) {
        return picked(trails[turn - 1]);
      }
    }
    return returned != null ? returned : picked(latest());
  }

  /** In {@code supplyAsync(repository::find)}, the method may be a mock's, which has no observations of its own. */
  private Trail ofFunction() {
    Trail mocked = function.mayHideNull && !function.hasReturnedSince(since) ? Flight.leftByMockSince(since) : null;
    return mocked == null ? function.returnedSince(since) : Trail.guessIf(true, handover.after(mocked));
  }

  /** For a pass through {@code container} from its start. */
  void rewind(Object container) {
    forgetRemoved(container, 0);
    synchronized (this) {
      turn = 0;
    }
  }

  /** For a null that leaves at one end. The last trail stays if others have been forgotten. */
  synchronized Trail takeOut(boolean isLatest) {
    Trail taken = size == 0 ? null : picked(trails[isLatest ? size - 1 : 0]);
    if (size > (isLoose ? 1 : 0)) {
      remove(isLatest ? size - 1 : 0, 1);
    }
    return taken;
  }

  /** The second null of a list is taken to be the second that went in. */
  Trail inListAt(List<?> list, int index) {
    int before = isMixed() && Containers.isOfJdk(list) ? nullsIn(list, index) : -1;
    if (before >= 0) {
      forgetRemoved(list, 0);
      synchronized (this) {
        turn = before;
      }
    }
    return next();
  }

  /** If its nulls differ and a collection has fewer than it got, the oldest are taken to be gone. */
  void forgetRemoved(Object container, int justTaken) {
    boolean isOfUse =
        container instanceof Collection && Containers.isOfJdk(container) && isMixed() && !showsOnlyAPart(container);
    int left = isOfUse ? nullsIn((Collection<?>) container, Integer.MAX_VALUE) : -1;
    if (left >= 0) {
      keepLatest(left + justTaken);
    }
  }

  /** A view shares the notes of the whole map or list. */
  private boolean showsOnlyAPart(Object container) {
    return opened != null || container.getClass().getName().endsWith("SubList");
  }

  /** Among its first {@code count} elements, or -1 if they cannot be counted. */
  private static int nullsIn(Collection<?> all, int count) {
    try {
      return all.size() > LARGEST_COUNTED
          ? -1
          : Collections.frequency(Arrays.asList(all.toArray()).subList(0, Math.min(count, all.size())), null);
    } catch (RuntimeException e) {
      return -1; // Another thread is changing it.
    }
  }

  private synchronized boolean isMixed() {
    for (int at = 1; at < size; at++) {
      if (trails[at] != trails[0]) {
        return true;
      }
    }
    return false;
  }

  private synchronized void keepLatest(int count) {
    remove(0, Math.max(0, size - count));
  }

  private void remove(int from, int count) {
    size -= count;
    System.arraycopy(keys, from + count, keys, from, size - from);
    System.arraycopy(trails, from + count, trails, from, size - from);
  }

  private int indexOf(int key) {
    int at = size - 1;
    while (at >= 0 && keys[at] != key) {
      at--;
    }
    return at;
  }
}
