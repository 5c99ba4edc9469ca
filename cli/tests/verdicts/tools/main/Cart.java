import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
public class Cart {
  private static String shop = "shop";

  private final Map<String, String> coupons = new HashMap<>();
  private final Prices prices;
  private String name = "cart";
  private String owner = "Ada";
  private String street = "High Street";
  private String firstItem;
  private String lastItem;
  private @Nullable String note = "note";

  public Cart(Prices prices) {
    this.prices = prices;
  }

  public void rename(String name) {
    this.name = name;
  }

  public void label(String label) {}

  public String first(List<String> items) {
    return items.get(0);
  }

  public static String shop() {
    return shop;
  }

  public String owner() {
    return owner;
  }

  public String street() {
    return street;
  }

  public String currency() {
    return prices.currency();
  }

  /** A bug: the item may be unknown. */
  public String priceOf(String item) {
    return prices.find(item);
  }

  /** The same bug. */
  public String shipping() {
    return prices.find("shipping");
  }

  /** A bug: the code may be unknown. */
  public String coupon(String code) {
    return coupons.get(code);
  }

  /** A bug: there may be no greeting. */
  public String greet(@Nullable String greeting) {
    return greeting;
  }

  /** A bug: nothing writes the field. */
  public String firstItem() {
    return firstItem;
  }

  /** The same bug. */
  public String lastItem() {
    return lastItem;
  }

  /** A bug that breaks no promise. */
  public int discount(String code) {
    String coupon = coupons.get(code);
    return coupon.length();
  }

  /** A bug: there may be no such property. */
  public void askForFavourite() {
    prices.find(System.getProperty("favourite"));
  }

  public String compute(java.util.concurrent.Callable<String> task) throws Exception {
    return java.util.concurrent.ForkJoinPool.commonPool().submit(task).get();
  }

  public String currencyLater() {
    return java.util.concurrent.CompletableFuture.supplyAsync(prices::currency).join();
  }

  /** A bug: there may be no offer. */
  public String offerLater() {
    return java.util.concurrent.CompletableFuture.supplyAsync(prices::offer).join();
  }

  public String couponOr(java.util.function.Function<String, String> maker) {
    return coupons.computeIfAbsent("new", maker);
  }

  public int widthOfFirst(String... names) {
    String first = names[0];
    return String.valueOf(first).length();
  }

  /** A bug: there may be no note. */
  public String note() {
    return note;
  }
}
