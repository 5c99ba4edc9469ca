import org.jspecify.annotations.NullMarked;

@NullMarked
public class Checkout {
  private final Prices prices;
  private final Runnable printer;

  public Checkout(Prices prices, Runnable printer) {
    this.prices = prices;
    this.printer = printer;
  }

  /** A bug: the item may be unknown. */
  public String priceOf(String item) {
    return prices.find(item);
  }
}
