package app;

import java.util.*;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

public class Main {
  @Value.Immutable
  @Value.Modifiable
  abstract static class Book {
    abstract String title();

    abstract @Nullable String subtitle();

    abstract Optional<String> series();

    abstract List<String> authors();

    @Value.Default
    String language() {
      return "en";
    }

    @Value.Lazy
    String shelf() {
      return Map.of("en", "A").get(language());
    }
  }

  public static void main(String[] arguments) {
    ImmutableBook book = ImmutableBook.builder().title("Tea").addAuthors("Ada").build();
    System.out.println(book + " " + book.shelf() + " " + book.withSubtitle(null).equals(null));
    System.out.println(ImmutableBook.builder().from(book).series("Drinks").build() + " " + ModifiableBook.create());
  }
}
