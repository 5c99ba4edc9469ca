package reflection;

import static org.mockito.Mockito.mock;

import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.Test;
import org.springframework.test.util.ReflectionTestUtils;

class CartTest {
  private final Cart cart = new Cart(mock(Prices.class));

  @Test
  void springSetsNonNullField() { // cause: test
    ReflectionTestUtils.setField(cart, "owner", null);
    cart.owner();
  }

  @Test
  void springSetsStaticField() { // cause: test
    ReflectionTestUtils.setField(Cart.class, "shop", null);
    Cart.shop();
  }

  @Test
  void springSetsNullableField() { // cause: main
    ReflectionTestUtils.setField(cart, "note", null);
    cart.note();
  }

  @Test
  void springPassesNull() { // cause: test
    ReflectionTestUtils.invokeMethod(cart, "rename", (String) null);
  }

  @Test
  void springCallsBug() { // cause: main
    ReflectionTestUtils.invokeMethod(cart, "coupon", "none");
  }

  @Test
  void springInjectsMockOfNullableMethod() { // cause: main
    Till till = new Till();
    ReflectionTestUtils.setField(till, "prices", mock(Prices.class));
    till.priceOf("tea");
  }

  @Test
  void commonsWritesByName() throws IllegalAccessException { // cause: test
    FieldUtils.writeField(cart, "street", null, true);
    cart.street();
  }

  @Test
  void commonsWritesByField() throws IllegalAccessException { // cause: test
    Till till = new Till();
    FieldUtils.writeField(FieldUtils.getField(Till.class, "printer", true), till, (Object) null);
    till.printer();
  }
}
