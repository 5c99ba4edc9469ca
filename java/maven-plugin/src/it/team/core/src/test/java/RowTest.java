public class RowTest {
  @org.junit.Test
  public void reads() {
    core.Shelf.row();
  }
}
