package shop.domain;

import java.util.Map;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
@Transactional
public class Catalog {
  private final Products products;
  private Product latest = new Product();

  public Catalog(Products products) {
    this.products = products;
  }

  public Product add(Product product) {
    latest = products.save(product);
    return latest;
  }

  public String successorOf(long id) {
    Product product = products.getReferenceById(id);
    product.replaceBy(products.getReferenceById(id));
    return product.successor().getName();
  }

  /** The planted null. */
  public String shelfOf(String name) {
    return Map.of("tea", "A1").get(name);
  }
}
