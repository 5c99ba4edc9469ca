package nullrtc.runtime.internal;

/** Whose code a class is. The agent's helper knows the first three by their order. */
public enum Code {
  MAIN,
  TEST,
  LIBRARY,
  /** A library that {@link TestTools} lists. */
  TOOL,
  JDK;

  /** Whether it is the project's own, which is followed. */
  boolean isProject() {
    return this == MAIN || this == TEST;
  }
}
