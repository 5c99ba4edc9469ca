package nullrtc.runtime.internal;

/**
 * The way that a null has taken, as its last step and the trail before that.
 *
 * <p>All nulls that go the same way share one trail, so following a null allocates nothing once its way is known, and
 * a violation that is repeated finds its trail settled. A trail refers to no object of the program.
 */
final class Trail {
  /** Past this, no step but a check is kept for the verdict's sake. */
  private static final int MOST_ANCHORED = 64;

  /** Null where the trail starts. */
  final Trail earlier;
  final Site site;
  /** Whether steps between {@link #earlier} and this one are left out. */
  final boolean skips;
  final int length;
  /** The latest step that the verdict may depend on. A trail that is cut short keeps it, and all before it. */
  final Trail anchor;
  /** The first step that has a check, or null. */
  final Trail firstCheck;
  /** Whether, at this step or before it, the null may have been mistaken for another. */
  final boolean isGuess;
  private final Trail start;
  private Trail guessed;

  /** What the check of this step has found, once it has fired. */
  volatile Breach breach;
  /** Whether another violation on this trail would tell nobody anything. */
  volatile boolean isSettled;
  /** About how many objects have been noted with it. */
  private int notes;

  Trail(Trail earlier, Site site, boolean skips) {
    this.earlier = earlier;
    this.site = site;
    this.skips = skips;
    length = earlier == null ? 1 : earlier.length + 1;
    firstCheck = earlier != null && earlier.firstCheck != null ? earlier.firstCheck
        : site.has(Site.CHECKED)                               ? this
                                                               : null;
    anchor = earlier == null || firstCheck == this || matters() ? this : earlier.anchor;
    isGuess = earlier != null && earlier.isGuess;
    start =
        earlier != null && earlier.start.site.isObserved && earlier.start.site.code.isProject() ? earlier.start : this;
  }

  /** It is an anchor, so that a trail which is cut short keeps the doubt. */
  private Trail(Trail sure) {
    earlier = sure.earlier;
    site = sure.site;
    skips = sure.skips;
    length = sure.length;
    firstCheck = sure.firstCheck == sure ? this : sure.firstCheck;
    breach = sure.breach;
    start = sure.start;
    anchor = this;
    isGuess = true;
  }

  /** The likeliest trail is good enough for a verdict, but an exception is told only what is certain. Takes null. */
  static Trail guessIf(boolean isUnsure, Trail trail) {
    if (!isUnsure || trail == null || trail.isGuess) {
      return trail;
    }
    Trail known = trail.guessed;
    return known != null ? known : (trail.guessed = new Trail(trail));
  }

  private boolean matters() {
    boolean isTelling =
        site.promise == Site.Promise.NON_NULL || site.code != earlier.site.code || site.step == Site.Step.GIVEN;
    return isTelling && firstCheck == null && length < MOST_ANCHORED;
  }

  /** Its first step in followed code of the project, which is where the null is said to be born. */
  Trail start() {
    return start;
  }

  void countNote() {
    notes += notes < Integer.MAX_VALUE ? 1 : 0;
  }

  /** A flood of notes pushes out its own kind, and those that matter to no verdict first. */
  int spareness() {
    return isPrecious() ? notes >> 8 : notes;
  }

  /** Whether losing it could change a verdict, and not only a birthplace. */
  boolean isPrecious() {
    return anchor.earlier != null || anchor.site.code != Code.MAIN || firstCheck != null;
  }
}
