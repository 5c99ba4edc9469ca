package app;

public class Mistakes {
  public static void main(String[] arguments) {
    Mistake.make(() -> new Main.Till().price("three"));
  }
}
