package shop;

import org.jspecify.annotations.Nullable;

public interface Priced {
  @Nullable Integer price(String item);

  class Free extends Cart {
    @Override
    public Integer price(@Nullable String item) {
      return 0;
    }
  }
}
