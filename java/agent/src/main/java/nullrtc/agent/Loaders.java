package nullrtc.agent;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the class loaders for the helper. It keeps none alive, and calls none's {@code equals}. */
final class Loaders {
  private final Map<Entry, Entry> entries = new HashMap<>();
  private final ReferenceQueue<ClassLoader> collected = new ReferenceQueue<>();
  private long count;

  synchronized Entry of(ClassLoader loader) {
    Entry entry = entries.get(new Entry(loader, 0, null));
    if (entry == null) {
      entry = new Entry(loader, ++count, collected);
      entries.put(entry, entry);
    }
    return entry;
  }

  /** The numbers of the loaders that were collected since the last call. */
  synchronized List<Long> takeCollected() {
    List<Long> ids = new ArrayList<>();
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      ids.add(entries.remove(gone).id);
    }
    return ids;
  }

  static final class Entry extends WeakReference<ClassLoader> {
    final long id;
    final Packages packages = new Packages();
    volatile boolean reachesLibrary;
    private final int hash;
    private boolean hasFailed;

    Entry(ClassLoader loader, long id, ReferenceQueue<ClassLoader> queue) {
      super(loader, queue);
      this.id = id;
      this.hash = System.identityHashCode(loader);
    }

    synchronized boolean isFirstFailure() {
      boolean isFirst = !hasFailed;
      hasFailed = true;
      return isFirst;
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      return other == this || (other instanceof Entry && get() != null && get() == ((Entry) other).get());
    }
  }
}
