package shop;

import org.jspecify.annotations.Nullable;

public interface Priced {
  @Nullable Integer price(String item);

  static void log(@Nullable String remark) {}

  class Free extends Cart {
    @Override
    public Integer price(@Nullable String item) {
      return 0;
    }
  }
}
