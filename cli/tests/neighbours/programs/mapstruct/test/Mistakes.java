package app;

public class Mistakes {
  public static void main(String[] arguments) {
    Mistake.make(() -> Main.VIEWS.of(new Main.Car(null, null, null)));
  }
}
