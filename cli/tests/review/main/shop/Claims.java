package shop;

import java.util.Map;

@org.jspecify.annotations.NullMarked
class Claims {
  @SuppressWarnings("NullAway.Init") // deliberate
  private String late;
  private String name = "tea";

  String late() {
    return late;
  }

  @SuppressWarnings("NullAway") // deliberate
  void forget() {
    name = null;
  }

  String name() {
    return name;
  }

  @SuppressWarnings({"unchecked", "DataFlowIssue"}) // false
  static String find(Map<String, String> all) {
    return all.get("key");
  }

  @SuppressWarnings("ours") // held
  static String sure(Map<String, String> all) {
    return all.get("key");
  }

  @SuppressWarnings("nullness:return") // never run
  static String unused(Map<String, String> all) {
    return all.get("key");
  }

  static String partOf(Built built) {
    return built.part;
  }

  static class Built {
    String part;

    @SuppressWarnings("NullAway.Init") // deliberate
    Built() {}
  }

  @SuppressWarnings("unchecked")
  static void other() {}
}
