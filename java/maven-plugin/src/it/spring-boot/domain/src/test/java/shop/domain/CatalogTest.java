package shop.domain;

import static org.junit.jupiter.api.Assertions.*;
import static org.mockito.Mockito.*;

import org.junit.jupiter.api.Test;

class CatalogTest {
  private final Catalog catalog = new Catalog(mock(Products.class));

  @Test
  void aMockReturnsNull() {
    assertNull(catalog.add(new Product()));
  }

  @Test
  void aTestPassesNull() {
    assertThrows(NullPointerException.class, () -> catalog.shelfOf(null));
  }

  @Test
  void aSpyIsStubbed() {
    Catalog spy = spy(catalog);
    doReturn("B2").when(spy).shelfOf(any());
    assertEquals("B2", spy.shelfOf("rum"));
  }
}
