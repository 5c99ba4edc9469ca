package app;

public class Refused {
  public static void main(String[] arguments) {
    try {
      Main.unnamed();
    } catch (NullPointerException e) {
      System.out.println("refused");
    }
  }
}
