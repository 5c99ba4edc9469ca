package nullrtc.runtime;

/** A broken contract. Two violations are equal when their message, site and blamed frame are. */
public final class Violation {
  private final String kind;
  private final String message;
  private final StackTraceElement site;
  private final StackTraceElement blame;
  /** Null for a stored class that has none. */
  final SiteKey key;

  // Filled in before any handler sees it. The last three may be null.
  Owner owner;
  /** Of the class that holds the check. */
  Owner siteOwner;
  /** Of the library that is to blame. */
  String jar;
  /** The test method that is running. */
  StackTraceElement test;
  /** The site of the violation that this one is an echo of. */
  StackTraceElement cause;

  /** Whether a test double returned the null. */
  boolean isFromMock;
  /** Whether {@code --learn} takes it for evidence. */
  boolean isLearnt;

  Violation(String kind, String message, SiteKey key, StackTraceElement site, StackTraceElement blame) {
    this.kind = kind;
    this.key = key;
    this.message = message;
    this.site = site;
    this.blame = blame;
  }

  /**
   * The kind of check that failed.
   *
   * @return a name such as {@code method-parameter}
   */
  public String kind() {
    return kind;
  }

  /**
   * What was broken.
   *
   * @return the message that the check's exception would carry
   */
  public String message() {
    return message;
  }

  /**
   * Where the check sits.
   *
   * @return that frame
   */
  public StackTraceElement site() {
    return site;
  }

  /**
   * Who broke the contract.
   *
   * @return the caller, the inherited method or the site itself, depending on the kind
   */
  public StackTraceElement blame() {
    return blame;
  }

  /**
   * Whose violation it is.
   *
   * @return the owner of the blamed class, or the test if the null came from one
   */
  public Owner owner() {
    return owner;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Violation)) {
      return false;
    }
    Violation that = (Violation) other;
    return message.equals(that.message) && site.equals(that.site) && blame.equals(that.blame);
  }

  @Override
  public int hashCode() {
    return (message.hashCode() * 31 + site.hashCode()) * 31 + blame.hashCode();
  }

  @Override
  public String toString() {
    String whose = owner == Owner.TEST ? "; the null is a test's" : jar != null ? "; in " + jar : "";
    return message + "; at " + site + (blame.equals(site) ? "" : "; blame " + blame) + whose;
  }
}
