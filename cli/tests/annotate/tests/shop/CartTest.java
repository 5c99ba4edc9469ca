package shop;

import static org.mockito.Mockito.mock;

public class CartTest {
  public static void main(String[] arguments) {
    Cart cart = new Cart();
    cart.price(null);
    cart.redeem();
    cart.note(null);
    cart.slot(0);
    cart.count(null, null);
    new Cart.Line("tea", null).remark();
    triesAGuard(cart);
    usesAMock(cart);
  }

  static void triesAGuard(Cart cart) {
    try {
      cart.rename(null);
    } catch (NullPointerException expected) {
      cart.rename("Ada");
    }
  }

  static void usesAMock(Cart cart) {
    cart.adopt(mock(Cart.Stock.class));
    // This null has nothing to do with the mock's.
    Priced.log(null);
  }
}
