package mockito;

import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.CALLS_REAL_METHODS;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;
import static org.mockito.Mockito.withSettings;

import org.junit.jupiter.api.Test;
import org.mockito.InjectMocks;
import org.mockito.Mock;
import org.mockito.MockitoAnnotations;

class CartTest {
  static class ByConstructor {
    @Mock Prices prices;
    @InjectMocks Checkout checkout;
  }

  static class ByField {
    @Mock Prices prices;
    @InjectMocks Till till;
  }

  private final Prices prices = mock(Prices.class);
  private final Cart cart = new Cart(prices);

  @Test
  void unstubbedNonNullMethod() { // cause: test
    cart.currency();
  }

  @Test
  void unstubbedNullableMethod() { // cause: main
    cart.priceOf("tea");
  }

  @Test
  void stubbedNullableMethod() { // cause: main
    when(prices.find(any())).thenReturn(null);
    cart.shipping();
    verify(prices).find(any());
  }

  @Test
  void stubsAndMatchersBreakNothing() {
    Cart mocked = mock(Cart.class);
    when(mocked.first(any())).thenReturn("tea");
    Cart spied = spy(cart);
    doReturn("Bob").when(spied).owner();
    spied.label(spied.owner());
    verify(spied).label(any());
  }

  @Test
  void nullArgumentOfSpy() { // cause: test
    spy(cart).rename(null);
  }

  @Test
  void nullArgumentForMock() { // cause: main
    cart.askForFavourite();
  }

  @Test
  void taskThatMainCodeSubmits() throws Exception { // cause: test
    cart.compute(() -> null);
  }

  @Test
  void nonNullMethodAsTask() { // cause: test
    cart.currencyLater();
  }

  @Test
  void nullableMethodAsTask() { // cause: main
    cart.offerLater();
  }

  @Test
  void functionThatAMapCalls() { // cause: test
    cart.couponOr(code -> null);
  }

  @Test
  void arrayThatWasLeftEmpty() { // cause: test
    cart.widthOfFirst(new String[2]);
  }

  @Test
  void bugInSpy() { // cause: main
    spy(cart).coupon("none");
  }

  @Test
  void unwrittenFieldOfSpy() { // cause: main
    spy(cart).lastItem();
  }

  @Test
  void unwrittenFieldOfConstructedMock() { // cause: main
    mock(Cart.class, withSettings().useConstructor(prices).defaultAnswer(CALLS_REAL_METHODS)).firstItem();
  }

  @Test
  void nullableArgumentOfSpy() { // cause: main
    spy(cart).greet(null);
  }

  @Test
  void fieldOfPartialMock() { // cause: test
    mock(Cart.class, CALLS_REAL_METHODS).street();
  }

  @Test
  void injectedByConstructor() { // cause: test // cause: main
    ByConstructor fixture = new ByConstructor();
    MockitoAnnotations.openMocks(fixture);
    fixture.checkout.priceOf("tea");
  }

  @Test
  void injectedByField() { // cause: test // cause: main
    ByField fixture = new ByField();
    MockitoAnnotations.openMocks(fixture);
    fixture.till.printer();
    fixture.till.priceOf("tea");
  }
}
