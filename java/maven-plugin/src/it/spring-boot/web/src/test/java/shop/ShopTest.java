package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;

@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT, properties = "server.address=127.0.0.1")
class ShopTest {
  @Test
  void servesACustomer(@LocalServerPort String port) throws Exception {
    assertEquals("{\"id\":1,\"name\":\"tea\"}; 400; tea; shelf null; ", Customer.visit(port));
  }
}
