package shop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Süß: bytes outside ASCII must not move an insertion. */
public class Cart implements Priced {
  private @Nullable String coupon;
  private final @Nullable String[] slots = new String[2];
  private final List<@Nullable String> notes = new ArrayList<>();
  private final Map<String, Integer> prices = new HashMap<>();
  private String owner = "";

  @Override
  public @Nullable Integer price(@Nullable String item) {
    return prices.get(item);
  }

  String redeem() {
    return coupon == null ? "none" : coupon;
  }

  void note(@Nullable String text) {
    notes.add(text);
  }

  @Nullable String slot(int index) {
    return slots[index];
  }

  int count(String @Nullable [] items, Map.@Nullable Entry<String, String> extra) {
    return items == null ? 0 : items.length;
  }

  void rename(String name) {
    owner = Objects.requireNonNull(name);
  }

  void adopt(Stock stock) {
    owner = stock.owner();
  }

  record Line(String item, @Nullable String remark) {}

  interface Stock {
    String owner();
  }
}
