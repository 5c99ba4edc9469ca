package shop;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
public class Ranks {
  private String label = "tea";
  private final List<String> tags = new ArrayList<>();

  String tolerated() {
    return System.getProperty("tolerated");
  }

  boolean hasTolerated() {
    String found = tolerated();
    return (found == null ? System.lineSeparator() : found).isEmpty();
  }

  String caught() {
    return System.getProperty("caught");
  }

  int width() {
    try {
      return caught().length(); // crashes
    } catch (NullPointerException e) {
      return 0;
    }
  }

  void relabel() {
    label = System.getProperty("label");
  }

  int labelWidth() {
    return measure(label);
  }

  private static int measure(String text) {
    return text.length(); // can crash
  }

  public String handedOut() {
    return System.getProperty("handed out");
  }

  void tag() {
    tags.add(System.getProperty("tag"));
  }

  void order() {
    try {
      refuse(System.getProperty("refused"));
    } catch (IllegalArgumentException e) {
      return;
    }
  }

  private static void refuse(String item) {
    if (item == null) {
      throw new IllegalArgumentException(); // refuses
    }
  }

  String forJdk() {
    return System.getProperty("file");
  }

  java.io.File file() {
    return new java.io.File(forJdk()); // may refuse
  }

  static class Late {
    protected String value;

    @Nullable String scan() {
      return value;
    }
  }
}
