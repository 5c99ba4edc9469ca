package till;

class TillIT {
  @org.junit.jupiter.api.Test
  void prints() {
    Till.receipt();
  }
}
