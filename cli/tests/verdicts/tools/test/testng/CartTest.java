package testng;

import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class CartTest {
  private final Cart cart = new Cart(new Prices() {
    public String find(String item) {
      return null;
    }

    public String currency() {
      return null;
    }
  });

  @DataProvider
  public Object[][] nothing() {
    return new Object[][] {{null}};
  }

  @Test(dataProvider = "nothing")
  public void providedNull(String name) { // cause: test
    cart.rename(name);
  }

  @Test(dataProvider = "nothing")
  public void providedNullForNullableParameter(String greeting) { // cause: main
    cart.greet(greeting);
  }

  @Test
  public void fakeOfNonNullMethod() { // cause: test
    cart.currency();
  }

  @Test(timeOut = 60_000)
  public void fakeOfNullableMethod() { // cause: main
    cart.priceOf("tea");
  }

  @Test
  public void bugOnAnotherThread() throws InterruptedException { // cause: main
    Thread thread = new Thread(() -> cart.coupon("none"));
    thread.start();
    thread.join();
  }

  @Test
  public void crashes() { // cause: dereference
    cart.discount("none");
  }

  @Test(expectedExceptions = NullPointerException.class)
  public void expectsTheException() {
    cart.discount("none");
  }
}
