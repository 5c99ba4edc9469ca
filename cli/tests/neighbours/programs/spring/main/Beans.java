package app;

import java.util.Optional;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.*;
import org.springframework.beans.factory.annotation.*;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.*;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.*;

interface Prices {
  String of(String item);
}

/** Gets a JDK proxy. */
@Repository
class FixedPrices implements Prices {
  @Value("${currency:EUR}") private String currency;

  @Cacheable("prices")
  public String of(String item) {
    System.out.println("pricing " + item);
    return "3 " + currency;
  }
}

/** Gets a CGLIB proxy, which no constructor has filled. */
@Service
class Shop {
  private final Prices prices;

  Shop(Prices prices) {
    this.prices = prices;
  }

  @Cacheable("offers")
  public String offer(String item, @Nullable String coupon) {
    return item + " for " + prices.of(item) + " with " + coupon;
  }
}

@Component
@Scope(value = "prototype", proxyMode = ScopedProxyMode.TARGET_CLASS)
class Basket {
  private final StringBuilder items = new StringBuilder();

  public String add(String item) {
    return items.append(item).toString();
  }
}

@Component
class Till {
  @Autowired private Shop shop;
  @Inject Basket basket;
  @Resource private Prices prices;
  @Autowired(required = false) private @Nullable Runnable printer;
  @Autowired private Optional<Thread> worker;
  private StringBuilder journal;
  private String greeting;

  @Autowired
  void setJournal(StringBuilder journal) {
    this.journal = journal;
  }

  @PostConstruct
  void open() {
    greeting = "welcome";
  }

  @EventListener
  void on(String event) {
    journal.append(event);
  }

  @Lookup
  Basket newBasket() {
    return null;
  }

  String sell(String item) {
    return String.join(", ", greeting, shop.offer(basket.add(item), null), prices.of(item), newBasket().add("bag"))
        + " " + journal + " " + printer + " " + worker;
  }
}

/** Filled through interfaces, with no annotation to show it. */
@Component
class Doorbell implements BeanNameAware, ApplicationEventPublisherAware, InitializingBean {
  private String name;
  private ApplicationEventPublisher publisher;
  private String sound;

  @Override
  public void setBeanName(String name) {
    this.name = name;
  }

  @Override
  public void setApplicationEventPublisher(ApplicationEventPublisher publisher) {
    this.publisher = publisher;
  }

  @Override
  public void afterPropertiesSet() {
    sound = name + " rings";
  }

  void ring() {
    publisher.publishEvent(sound);
  }
}
