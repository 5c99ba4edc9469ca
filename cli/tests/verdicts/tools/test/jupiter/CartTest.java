package jupiter;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;

class CartTest {
  private final Cart cart = new Cart(new Prices() {
    public String find(String item) {
      return null;
    }

    public String currency() {
      return null;
    }
  });

  @ParameterizedTest
  @NullSource
  void nullSource(String name) { // cause: test
    cart.rename(name);
  }

  @ParameterizedTest
  @CsvSource("tea,")
  void emptyColumn(String item, String label) { // cause: test
    cart.label(label);
  }

  @ParameterizedTest(name = "without a greeting")
  @NullSource
  void nullSourceForNullableParameter(String greeting) { // cause: main, "without a greeting"
    cart.greet(greeting);
  }

  @Test
  void fakeOfNonNullMethod() { // cause: test
    assertDoesNotThrow(cart::currency);
  }

  @Test
  @DisplayName("an unknown item")
  void fakeOfNullableMethod() { // cause: main, "an unknown item"
    cart.priceOf("tea");
  }

  @Test
  void bugOnTheThreadOfATimeout() { // cause: main
    assertTimeoutPreemptively(Duration.ofMinutes(1), () -> cart.coupon("none"));
  }

  @TestFactory
  List<DynamicTest> dynamicTests() { // cause: main, "shipping"
    return List.of(DynamicTest.dynamicTest("shipping", cart::shipping));
  }

  @Test
  void crashes() { // cause: dereference
    cart.discount("none");
  }

  @Test
  void expectsTheException() {
    assertThrows(NullPointerException.class, () -> cart.discount("none"));
  }
}
