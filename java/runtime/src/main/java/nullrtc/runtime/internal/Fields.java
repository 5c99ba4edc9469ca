package nullrtc.runtime.internal;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The trails of the nulls that lie in fields. */
final class Fields {
  /** What is known of one field, or of all fields of one name. Reflection may give no more than that. */
  static final class Cell {
    /** The cell for the bare name, by which objects are noted. */
    private final Cell ofName;
    /** The null of a static field, or else the one that every object holds which has no note. */
    private volatile Trail usual;
    private volatile boolean hasNotes;
    /**
     * What an object without a note holds once notes have been dropped. If each null of the field has broken a promise
     * already, any of their trails gives the right verdict.
     */
    private volatile Trail forgotten;

    private Cell(Cell ofName) {
      this.ofName = ofName != null ? ofName : this;
    }

    private boolean mayHaveNotes() {
      return hasNotes || ofName.hasNotes;
    }
  }

  private static final Map<String, Cell> CELLS = new ConcurrentHashMap<>();
  /** Stands for each field of an object that a test tool has made. */
  private static final Cell ALL = new Cell(null);
  private static final Trail LOST =
      new Site(Site.Step.OUTSIDE, Code.JDK, new StackTraceElement("", "", null, -1), null).after(null);

  private static final WeakTable<Cell, Trail> NOTES = new WeakTable<Cell, Trail>() {
    @Override
    int spareness(Trail trail) {
      return trail.spareness();
    }

    @Override
    void lost(Cell ofName, Trail trail) {
      Cell cell = trail.site.cell != null ? trail.site.cell : ofName;
      boolean isAsGood = trail.firstCheck != null && trail.site.has(Site.INITIALIZED) && cell.usual == null;
      cell.forgotten = isAsGood && cell.forgotten != LOST ? trail : LOST;
    }
  };

  private Fields() {}

  /** {@code holder} is null for a static field. The trail of a field that nobody has written starts at its read. */
  static Trail read(Object holder, Site site) {
    Cell cell = cellOf(site);
    if (holder == null) {
      return site.after(cell.usual);
    }
    Trail noted = cell.mayHaveNotes() ? NOTES.get(holder, cell.ofName) : null;
    if (noted == null && ALL.hasNotes) {
      noted = leftByTool(holder, cell);
    }
    Trail forgotten = cell.forgotten != null ? cell.forgotten : cell.ofName.forgotten;
    boolean isUnsure =
        noted == null && (forgotten != null || Copies.mayMislead(holder, cell.mayHaveNotes(), cell.usual != null));
    return Trail.guessIf(isUnsure, site.after(noted != null ? noted : forgotten != null ? forgotten : cell.usual));
  }

  /** A spy's null is the real object's, and a note of it has stayed with that object. */
  private static Trail leftByTool(Object holder, Cell cell) {
    Trail trail = NOTES.get(holder, ALL);
    return (trail == LOST ? cell.mayHaveNotes() : cell.usual == null) ? trail : null;
  }

  /** Most fields get null from one line only. If no object can have such a field unwritten, none needs a note. */
  static void write(Object holder, Trail trail) {
    Cell cell = cellOf(trail.site);
    if (holder == null) {
      cell.usual = trail;
    } else if (isUsual(cell, trail)) {
      if (cell.mayHaveNotes() && NOTES.get(holder, cell.ofName) != null) {
        NOTES.put(holder, cell.ofName, null);
      }
    } else {
      note(holder, cell, trail);
    }
  }

  /** {@code name} is a {@code String} or a {@code Field}. For a static field, {@code target} is null or its class. */
  static void writeByName(Object target, Object name, Trail trail) {
    // Overloads take the two in either order.
    if (target instanceof Field) {
      writeByName(name instanceof Field ? null : name, target, trail);
      return;
    }
    Field field = name instanceof Field ? (Field) name : null;
    String bare = field != null ? field.getName() : name instanceof String ? (String) name : null;
    if (bare != null && target != null && !(target instanceof Class)) {
      note(target, named(bare, null), trail);
    } else if (bare != null && (field != null || target != null)) {
      Class<?> holder = field != null ? field.getDeclaringClass() : (Class<?>) target;
      named(holder.getName().replace('.', '/') + "." + bare, named(bare, null)).usual = trail;
    }
  }

  static void madeByTool(Object object, Trail trail) {
    note(object, ALL, trail);
  }

  static void copiedByTool(Object spy) {
    boolean isWrapped = spy instanceof Optional && ((Optional<?>) spy).isPresent();
    note(isWrapped ? ((Optional<?>) spy).get() : spy, ALL, LOST);
  }

  private static boolean isUsual(Cell cell, Trail trail) {
    if (cell.usual == null && cell.forgotten == null && trail.site.has(Site.INITIALIZED) && !trail.isPrecious()) {
      synchronized (cell) {
        cell.usual = cell.usual != null ? cell.usual : trail;
      }
    }
    return cell.usual == trail;
  }

  private static void note(Object holder, Cell cell, Trail trail) {
    if (!cell.hasNotes) {
      cell.hasNotes = true;
    }
    if (NOTES.get(holder, cell.ofName) != trail) {
      trail.countNote();
      NOTES.put(holder, cell.ofName, trail);
    }
  }

  private static Cell cellOf(Site site) {
    if (site.cell == null) {
      site.cell = named(site.member, named(site.name, null));
    }
    return site.cell;
  }

  private static Cell named(String name, Cell ofName) {
    Cell made = new Cell(ofName);
    Cell first = CELLS.putIfAbsent(name, made);
    return first != null ? first : made;
  }
}
