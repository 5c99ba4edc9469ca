package nullrtc.runtime;

import nullrtc.runtime.internal.Breach;
import nullrtc.runtime.internal.Code;

/** A broken contract. Two violations are equal when their message, site and blamed frame are. */
public final class Violation {
  private final Breach breach;

  Violation(Breach breach) {
    this.breach = breach;
  }

  /**
   * The kind of check that failed.
   *
   * @return a name such as {@code method-parameter}
   */
  public String kind() {
    return breach.kind();
  }

  /**
   * What was broken.
   *
   * @return the message that the check's exception would carry
   */
  public String message() {
    return breach.message();
  }

  /**
   * Where the check sits.
   *
   * @return that frame
   */
  public StackTraceElement site() {
    return breach.site();
  }

  /**
   * Who broke the contract.
   *
   * @return the caller, the inherited method or the site itself, depending on the kind
   */
  public StackTraceElement blame() {
    return breach.blame();
  }

  /**
   * Whose code is to blame. The owner that {@code nullrtc report} gives also depends on the null's trail.
   *
   * @return the owner of the blamed class
   */
  public Owner owner() {
    Code code = breach.blamedCode();
    return code == Code.MAIN ? Owner.MAIN : code == Code.TEST || code == Code.TOOL ? Owner.TEST : Owner.LIBRARY;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Violation && breach.equals(((Violation) other).breach);
  }

  @Override
  public int hashCode() {
    return breach.hashCode();
  }

  @Override
  public String toString() {
    return breach.toString();
  }
}
