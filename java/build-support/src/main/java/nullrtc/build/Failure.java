package nullrtc.build;

/** Why a build must stop. Its message is all that the user needs. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The message may have several lines. */
  public Failure(String message) {
    super(message);
  }
}
