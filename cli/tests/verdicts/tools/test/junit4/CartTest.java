package junit4;

import java.util.Arrays;
import org.junit.Before;
import org.junit.Test;

public class CartTest {
  private Cart cart;
  private String missing = "set";

  @Before
  public void setUp() {
    missing = null;
    cart = new Cart(new Prices() {
      public String find(String item) {
        return null;
      }

      public String currency() {
        return null;
      }
    });
  }

  @Test
  public void nullArgument() { // cause: test
    cart.rename(missing);
  }

  @Test
  public void nullElement() { // cause: test
    cart.first(Arrays.asList(null, "tea"));
  }

  @Test
  public void fakeOfNonNullMethod() { // cause: test
    cart.currency();
  }

  @Test
  public void fakeOfNullableMethod() { // cause: main
    cart.priceOf("tea");
  }

  @Test(timeout = 60_000)
  public void bugOnTheThreadOfATimeout() { // cause: main
    cart.coupon("none");
  }

  @Test
  public void crashes() { // cause: dereference
    cart.discount("none");
  }

  @Test(expected = NullPointerException.class)
  public void expectsTheException() {
    cart.discount("none");
  }
}
