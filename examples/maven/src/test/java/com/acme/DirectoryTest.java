package com.acme;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;

import org.junit.Test;

public class DirectoryTest {
  private final Directory directory = new Directory();

  @Test
  public void knownNameHasAnExtension() {
    assertEquals(Integer.valueOf(1815), directory.extensionOf("Ada"));
  }

  /** It passes, but meets the bug. Delete the baseline, and the build fails. */
  @Test
  public void othersHaveAnother() {
    assertNotEquals(Integer.valueOf(1815), directory.extensionOf("Bob"));
  }
}
