package app;

public class Mistakes {
  public static void main(String[] arguments) {
    Mistake.make(() -> ImmutableBook.builder().title("Tee").language("de").build().shelf());
  }
}
