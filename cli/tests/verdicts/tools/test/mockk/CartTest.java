package mockk;

import static io.mockk.MockKKt.every;

import io.mockk.MockKGateway;
import io.mockk.impl.JvmMockKGateway;
import kotlin.jvm.JvmClassMappingKt;
import kotlin.reflect.KClass;
import org.junit.jupiter.api.Test;

/** Does what MockK's inline functions do in Kotlin. */
class CartTest {
  private static final MockKGateway.MockFactory MOCKK =
      JvmMockKGateway.Companion.getDefaultImplementation().getMockFactory();

  static {
    MockKGateway.Companion.setImplementation(JvmMockKGateway.Companion.getDefaultImplementationBuilder());
  }

  private final Prices prices =
      MOCKK.mockk(JvmClassMappingKt.getKotlinClass(Prices.class), null, false, new KClass<?>[0], false);
  private final Cart cart = new Cart(prices);

  @Test
  void stubbedNonNullMethod() { // cause: test
    every(scope -> prices.currency()).returns(null);
    cart.currency();
  }

  @Test
  void stubbedNullableMethod() { // cause: main
    every(scope -> prices.find("tea")).returns(null);
    cart.priceOf("tea");
  }

  @Test
  void nullArgumentOfSpy() { // cause: test
    spy().rename(null);
  }

  @Test
  void bugInSpy() { // cause: main
    spy().coupon("none");
  }

  @Test
  void unwrittenFieldOfSpy() { // cause: main
    spy().lastItem();
  }

  private Cart spy() {
    return MOCKK.spyk(null, cart, null, new KClass<?>[0], false);
  }
}
