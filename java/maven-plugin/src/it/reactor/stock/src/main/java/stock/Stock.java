package stock;

public class Stock {
  public static String nameOf(int id) {
    return id == 1 ? "tea" : null;
  }
}
