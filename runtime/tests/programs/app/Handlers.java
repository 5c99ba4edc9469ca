package app;

import nullrtc.runtime.Checks;
import nullrtc.runtime.Violation;
import nullrtc.runtime.ViolationHandler;

/** Handlers as users might write them. */
public class Handlers {
  private static final String WRITE = "field-write.app/Handlers.run.()V..field.app/Handlers.name";

  /** Breaks contracts itself, as an instrumented handler may. */
  public static class Printing implements ViolationHandler {
    public Printing() {
      Checks.nonNull(null, "nullrtc[field-write]: in the constructor", WRITE);
      System.out.println("made");
    }

    @Override
    public void handle(Violation violation) {
      Checks.nonNull(null, "nullrtc[field-write]: in the handler", WRITE);
      System.out.println(violation.kind() + " in " + violation.site().getMethodName());
    }
  }

  public static class Throwing implements ViolationHandler {
    @Override
    public void handle(Violation violation) {
      throw new NullPointerException("handled " + violation.message());
    }
  }

  public static class Failing extends Throwing {
    public Failing() {
      throw new IllegalStateException("no database");
    }
  }

  static class Hidden extends Throwing {}

  /** Cannot be made until another thread has reported a violation. */
  public static class Waiting extends Printing {
    public Waiting() throws InterruptedException {
      Thread other = new Thread(() -> Checks.nonNull(null, "nullrtc[field-write]: on another thread", WRITE));
      other.start();
      other.join();
    }
  }
}
