package app;

@org.jspecify.annotations.NullMarked
public class Page {
  public static String label() {
    return core.Shelf.label();
  }

  public static String title() {
    org.jsoup.Jsoup.parse("<p>tea");
    return System.getProperty("title");
  }
}
