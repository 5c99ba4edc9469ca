package nullrtc.runtime;

/** Who can mend a violation. */
public enum Owner {
  /** The program's own code. */
  MAIN,
  /** A test, or one of its mocks. */
  TEST,
  /** Any other jar, or the JDK. */
  LIBRARY,
}
