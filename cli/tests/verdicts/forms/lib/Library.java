package lib;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** It goes into a jar, and is not followed. */
public class Library {
  private static String unset;

  public static int measure(String text) {
    return text.length();
  }

  public static int failAlone(String optional) {
    return unset.length();
  }

  public static String lookUp(String optional) {
    return unset;
  }

  public static void notify(String optional, Consumer<String> listener) {
    listener.accept(unset);
  }

  public static List<String> parse() {
    return new ArrayList<>(Arrays.asList(unset, "b"));
  }
}
