package jmock;

import org.jmock.Expectations;
import org.jmock.Mockery;
import org.junit.jupiter.api.Test;

class CartTest {
  private final Mockery mockery = new Mockery();
  private final Prices prices = mockery.mock(Prices.class);
  private final Cart cart = new Cart(prices);

  @Test
  void stubbedNonNullMethod() { // cause: test
    Expectations expectations = new Expectations();
    expectations.allowing(prices).currency();
    expectations.will(Expectations.returnValue(null));
    mockery.checking(expectations);
    cart.currency();
  }

  @Test
  void stubbedNullableMethod() { // cause: main
    Expectations expectations = new Expectations();
    expectations.allowing(prices).find("tea");
    expectations.will(Expectations.returnValue(null));
    mockery.checking(expectations);
    cart.priceOf("tea");
  }
}
