public class PageIT {
  @org.junit.Test
  public void shows() {
    app.Page.label();
    app.Page.title();
  }
}
