package loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Loops that do little but read and write through type arguments, so that the checks weigh as much as they can. */
@NullMarked
@State(Scope.Thread)
public class Loops {
  private static final int SIZE = 1000;

  private final List<String> names = new ArrayList<>();
  private final List<String> copies = new ArrayList<>();
  private final Map<String, Integer> prices = new HashMap<>();

  public Loops() {
    for (int number = 0; number < SIZE; number++) {
      names.add("item " + number);
      copies.add("");
      prices.put("item " + number, number);
    }
  }

  @Benchmark
  public int listsAndMaps() {
    int sum = 0;
    for (String name : names) {
      sum += name.length();
    }
    for (int index = 0; index < SIZE; index++) {
      copies.set(index, names.get(index));
    }
    for (Map.Entry<String, Integer> price : prices.entrySet()) {
      sum += price.getKey().length() + price.getValue();
    }
    return sum;
  }
}
