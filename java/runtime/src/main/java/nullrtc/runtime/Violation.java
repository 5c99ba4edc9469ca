package nullrtc.runtime;

/** A broken contract. Two violations are equal when their message, site and blamed frame are. */
public final class Violation {
  private final String message;
  private final StackTraceElement site;
  private final StackTraceElement blame;

  Violation(String message, StackTraceElement site, StackTraceElement blame) {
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
    return Messages.kind(message);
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
    return message + "; at " + site + (blame.equals(site) ? "" : "; blame " + blame);
  }
}
