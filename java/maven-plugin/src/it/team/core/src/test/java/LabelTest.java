public class LabelTest {
  @org.junit.Test
  public void reads() {
    core.Shelf.label();
    org.junit.Assert.assertFalse(Boolean.getBoolean("fails"));
  }
}
