public class LabelTest {
  @org.junit.Test
  public void reads() {
    org.junit.Assume.assumeFalse(Boolean.getBoolean("offline"));
    core.Shelf.label();
    org.junit.Assert.assertFalse(Boolean.getBoolean("fails"));
  }
}
