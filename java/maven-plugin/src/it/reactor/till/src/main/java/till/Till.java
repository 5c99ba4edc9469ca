package till;

class Till {
  static boolean sells(int id) {
    return stock.Stock.nameOf(id) != null;
  }

  static String receipt() {
    return System.getProperty("receipt");
  }
}
