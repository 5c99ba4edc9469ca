package shop;

import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.*;
import shop.domain.Catalog;
import shop.domain.Product;

@SpringBootApplication
@RestController
public class Shop {
  private final Catalog catalog;

  Shop(Catalog catalog) {
    this.catalog = catalog;
  }

  @PostMapping("/products")
  Product add(@Valid @RequestBody Product product) {
    return catalog.add(product);
  }

  @GetMapping("/successor")
  String successor(@RequestParam long id, @RequestParam @Nullable String unused) {
    return catalog.successorOf(id);
  }

  @GetMapping("/shelf")
  String shelf(@RequestParam String name) {
    return "shelf " + catalog.shelfOf(name);
  }

  /** Calls itself over HTTP, and prints each answer. */
  public static void main(String[] arguments) throws Exception {
    try (var context = SpringApplication.run(Shop.class, "--server.address=127.0.0.1", "--server.port=0")) {
      System.out.println(Customer.visit(context.getEnvironment().getRequiredProperty("local.server.port")));
    }
  }
}
