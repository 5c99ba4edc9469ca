package shop;

import java.util.Arrays;
import lib.Library;

/** Each test meets one rule of the judge. */
public class ShopTest {
  static class Fake implements Shop.Stock {
    String saved;

    public String name() { return saved; }
    public String find() { return null; }
    public void save(String name) { saved = name; }
  }

  final Shop shop = new Shop();

  void passesNull() { shop.rename(null); }
  void triesAGuard() { shop.size(null); }
  void handsNullToALibrary() throws Exception { Library.call(shop, "rename", null); }
  void fillsAList() { shop.first(Arrays.asList((String) null)); }
  void fillsABox() { shop.unbox(new Shop.Box<>(null)); }
  void writesAField() { shop.label = null; shop.relabel(); }
  void usesAFake() { shop.restock(new Fake()); }
  void usesTheLibrary() { shop.ask(); }

  void findsNothing() { shop.look(new Fake()); }
  void buys() { shop.buy(); shop.buy(2); }
  void readsTooEarly() { shop.late(); }
  void savesAndLoads() { Fake fake = new Fake(); shop.store(fake); shop.restock(fake); }
  void relays() { shop.relay(); }
  void measures() { shop.measure(); }
  void goesHome() { shop.home().get(); }
  void bindsInput() throws Exception { Library.bind(shop, "bound"); }

  public static void main(String[] tests) throws Exception {
    for (String test : tests) ShopTest.class.getDeclaredMethod(test).invoke(new ShopTest());
  }
}
