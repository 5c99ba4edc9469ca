package app;

import java.util.List;
import org.jspecify.annotations.Nullable;

public class Main {
  static String nickname(Person person) {
    return person.getNickname();
  }

  static Person unnamed() {
    return new Person(System.getProperty("name"), null);
  }

  public static void main(String[] arguments) {
    var ada = new Person("Ada", null);
    System.out.println(new Polite().apply(ada.getName(), ada.getNickname()) + " " + ada.equals(null));
    List<@Nullable String> nicknames = PeopleKt.nicknames(ada);
    System.out.println(PeopleKt.renamed(ada) + " " + nicknames.get(0));
  }
}
