package core;

@org.jspecify.annotations.NullMarked
public class Shelf {
  public static String label() {
    return System.getProperty("label");
  }

  public static String row() {
    return System.getProperty("row");
  }
}
