package shop;

@org.jspecify.annotations.NullMarked
class Pair {
  private String last = "";

  void set(String first, String second) {
    last = second;
  }

  void fill() {
    set("tea", System.getProperty("second"));
  }

  void fillFirst() {
    set(System.getProperty("first"), "tea");
  }

  static @org.jspecify.annotations.NonNull String sworn() {
    return System.getProperty("sworn");
  }
}
