package shop.domain;

public interface Products extends org.springframework.data.jpa.repository.JpaRepository<Product, Long> {}
