package shop;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
public class Shop {
  public interface Stock {
    String name();

    @Nullable String find();

    void save(String name);
  }

  public static class Box<T extends @Nullable Object> {
    T value;

    public Box(T value) { this.value = value; }
    public T get() { return value; }
  }

  static class Line {
    final String text;

    Line(String text) { this.text = text; }
  }

  String label = "";
  private String late;

  public void rename(String name) { label = name; }
  public void bound(String input) {}
  public void first(List<String> names) { new Line(names.get(0)); }
  public void unbox(Box<String> box) { new Line(box.get()); }
  public void relabel() { new Line(label); }
  public void restock(Stock stock) { new Line(stock.name()); }
  public void ask() { new Line(lib.Library.promised()); }

  public void look(Stock stock) { new Line(stock.find()); }
  public void buy() { new Line(System.getProperty("absent")); }
  public void buy(int count) { new Line(System.getProperty("absent")); }
  public String late() { return late; }
  public void store(Stock stock) { stock.save(System.getProperty("absent")); }
  public void relay() { java.util.Arrays.asList(System.getProperty("absent")).forEach(this::shown); }
  public int measure() { return size(System.getProperty("absent")); }
  public int size(String text) { return text == null ? 0 : text.length(); }
  void shown(String text) {}

  public Supplier<String> home() {
    return new Supplier<String>() {
      public String get() { return System.getProperty("absent"); }
    };
  }
}
