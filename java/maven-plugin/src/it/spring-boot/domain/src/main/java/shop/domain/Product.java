package shop.domain;

import jakarta.persistence.*;
import jakarta.validation.constraints.NotBlank;
import org.jspecify.annotations.Nullable;

@Entity
public class Product {
  @Id
  @GeneratedValue
  private Long id;
  @Version
  private Long version;
  @NotBlank
  private String name;
  @ManyToOne(fetch = FetchType.LAZY)
  private @Nullable Product successor;

  public Long getId() {
    return id;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public @Nullable Product successor() {
    return successor;
  }

  public void replaceBy(Product other) {
    successor = other;
  }
}
