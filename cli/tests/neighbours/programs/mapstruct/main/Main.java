package app;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mapstruct.Mapper;
import org.mapstruct.factory.Mappers;

public class Main {
  public record Driver(String name) {}

  public record Car(@Nullable String plate, @Nullable Driver driver, @Nullable List<Driver> guests) {}

  public record DriverView(String name) {}

  public record CarView(String plate, @Nullable DriverView driver, @Nullable List<DriverView> guests) {}

  /** The methods that MapStruct adds for the driver and the guests take and return null, and say nothing of it. */
  @Mapper
  public interface Views {
    CarView of(Car car);
  }

  static final Views VIEWS = Mappers.getMapper(Views.class);

  public static void main(String[] arguments) {
    System.out.println(VIEWS.of(new Car("B 1", null, null)));
    System.out.println(VIEWS.of(new Car("B 2", new Driver("Ada"), List.of(new Driver("Bob")))));
  }
}
