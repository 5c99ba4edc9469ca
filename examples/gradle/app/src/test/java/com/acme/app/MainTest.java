package com.acme.app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;

import com.acme.greeting.Greeter;
import org.junit.Test;

public class MainTest {
  @Test
  public void knownLoginHasAName() {
    assertEquals("Ada Lovelace", Main.nameOf("ada"));
  }

  /** It passes, but meets the bug. Delete the baseline, and the build fails. */
  @Test
  public void othersHaveAnother() {
    assertNotEquals("Ada Lovelace", Main.nameOf("bob"));
  }

  /** A null that a test passes on purpose fails no build. */
  @Test
  public void nobodyIsGreetedToo() {
    assertEquals("Hello, null", Greeter.greet(null));
  }
}
