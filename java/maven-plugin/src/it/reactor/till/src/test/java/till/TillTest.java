package till;

import static org.junit.jupiter.api.Assertions.*;

class TillTest {
  @org.junit.jupiter.api.Test
  void sellsOnlyTea() {
    assertFalse(Till.sells(2));
    assertEquals("kept", System.getProperty("own"));
    assertTrue(Till.class.getModule().isNamed());
  }
}
