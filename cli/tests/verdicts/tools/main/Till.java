import org.jspecify.annotations.NullMarked;

/** A framework fills its fields. */
@NullMarked
public class Till {
  private Prices prices;
  private Runnable printer;

  public Runnable printer() {
    return printer;
  }

  /** A bug: the item may be unknown. */
  public String priceOf(String item) {
    return prices.find(item);
  }
}
