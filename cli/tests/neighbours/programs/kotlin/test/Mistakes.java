package app;

public class Mistakes {
  public static void main(String[] arguments) {
    Mistake.make(() -> Main.nickname(new Person("Ada", null)));
  }
}
