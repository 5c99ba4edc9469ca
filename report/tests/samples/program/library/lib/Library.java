package lib;

public class Library {
  @org.jspecify.annotations.NullMarked
  public static String promised() {
    return System.getProperty("absent");
  }

  public static void call(Object target, String method, String argument) throws Exception {
    target.getClass().getMethod(method, String.class).invoke(target, argument);
  }

  public static void bind(Object target, String method) throws Exception {
    call(target, method, System.getProperty("absent"));
  }
}
