package easymock;

import static org.easymock.EasyMock.expect;
import static org.easymock.EasyMock.niceMock;
import static org.easymock.EasyMock.partialMockBuilder;
import static org.easymock.EasyMock.replay;

import org.junit.jupiter.api.Test;

class CartTest {
  private final Prices prices = niceMock(Prices.class);
  private final Cart cart = new Cart(prices);

  @Test
  void unstubbedNonNullMethod() { // cause: test
    replay(prices);
    cart.currency();
  }

  @Test
  void stubbedNullableMethod() { // cause: main
    expect(prices.find("tea")).andReturn(null);
    replay(prices);
    cart.priceOf("tea");
  }

  @Test
  void fieldOfPartialMock() { // cause: test
    Cart partial = partialMockBuilder(Cart.class).addMockedMethod("owner").createMock();
    replay(partial);
    partial.street();
  }
}
