import java.util.concurrent.Callable;

/** The comments give the offsets that the plans name. */
public class Subject {
  Object field;

  static String echo(long wide, String text) {
    return text; // areturn at 1
  }

  static String choose(int number, String text) {
    switch (number) {
      case 0: return "zero";
      case 1: return "one";
      case 2: return "two";
      default: return "many";
    }
  }

  static String guarded(String text) {
    try {
      return text.isEmpty() ? text : echo(0, null); // invokestatic at 13
    } catch (NullPointerException caught) {
      return "handled " + caught.getMessage();
    }
  }

  Subject store(Object value) {
    field = value; // putfield at 2
    return this;
  }

  static long count(long number) {
    return number;
  }

  static void show(Callable<?> action) {
    try {
      System.out.println(action.call());
    } catch (Exception thrown) {
      StackTraceElement[] stack = thrown.getStackTrace();
      int own = 0;
      while (!stack[own].getClassName().equals("Subject") || stack[own].getLineNumber() < 0) {
        own++;
      }
      System.out.println(thrown + " in line " + stack[own].getLineNumber());
    }
  }

  public static void main(String[] arguments) {
    show(() -> echo(1, "text") + echo(1, null));
    show(() -> choose(0, "") + choose(2, "") + choose(9, ""));
    show(() -> guarded("text"));
    show(() -> new Subject().store(null).field);
    show(() -> count(1L << 40) + count(-1));
  }
}
