package app;

public class Mistakes {
  public static void main(String[] arguments) {
    Mistake.make(() -> DaggerMain_Kitchen.create().owner());
  }
}
