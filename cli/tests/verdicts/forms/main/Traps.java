package app;

import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;
import lib.Library;

/** Code in which one null is easily mistaken for another. */
public class Traps {
  static class Sheep implements Cloneable {
    String name;

    Sheep(String name) {
      this.name = name;
    }

    Sheep copy() throws CloneNotSupportedException {
      return (Sheep) super.clone();
    }
  }

  static class Saved implements Serializable {
    final String name;

    Saved(String name) {
      this.name = name;
    }
  }

  static class Bean {
    String name = "bean";
  }

  static String first() {
    return null; // born first
  }

  static String second() {
    return null; // born second
  }

  static String either(int which) {
    return which == 1 ? first() : second();
  }

  public static void insertedInFront() {
    List<String> names = new ArrayList<>();
    names.add(first());
    names.add(0, second());
    names.get(0).length(); // dies of second, or lost
  }

  public static void laterOneRemoved() {
    List<String> names = new ArrayList<>();
    names.add(first());
    names.add(second());
    names.remove(1);
    names.get(0).length(); // dies of first, or lost
  }

  public static void reversed() {
    List<String> names = Arrays.asList(first(), second());
    Collections.reverse(names);
    for (String name : names) name.length(); // dies of second, or lost
  }

  public static void sortedArray() {
    String[] names = {first(), "a", second(), "b"};
    Arrays.sort(names, Comparator.nullsLast(Comparator.naturalOrder()));
    names[2].length(); // dies of first, or lost
  }

  public static void clearedAndFilledAgain() {
    List<String> names = new ArrayList<>();
    names.add(first());
    names.clear();
    names.add(second());
    names.get(0).length(); // dies of second
  }

  public static void emptiedQueue() {
    Queue<String> names = new LinkedList<>();
    names.add(first());
    names.clear();
    String head = names.peek(); // born peek
    head.length(); // dies of peek
  }

  public static void emptiedQueuePolled() {
    Queue<String> names = new LinkedList<>();
    names.add(first());
    names.clear();
    String head = names.poll(); // born poll
    head.length(); // dies of poll
  }

  public static void removedThreadLocal() {
    ThreadLocal<String> local = new ThreadLocal<>();
    local.set(first());
    local.remove();
    String name = local.get(); // born local
    name.length(); // dies of local
  }

  public static void listOfALibrary() {
    List<String> names = Library.parse();
    names.add(first());
    String name = names.get(0); // born parsed
    name.length(); // dies of parsed, or lost
  }

  public static void grownArray() {
    String[] names = Arrays.copyOf(new String[] {first()}, 4);
    String name = names[3]; // born grown
    name.length(); // dies of grown
  }

  public static void shiftedArray() {
    String[] names = {first(), second(), "c"};
    System.arraycopy(names, 1, names, 0, 2);
    names[0].length(); // dies of second, or lost
  }

  public static void halfFilledArray() {
    String[] names = new String[2];
    names[1] = first();
    String name = Arrays.asList(names).get(0); // born half
    name.length(); // dies of half, or lost
  }

  public static void cacheWithKeysOfItsOwn() {
    Map<List<Integer>, String> cache = new HashMap<>();
    cache.put(List.of(1), first());
    cache.put(List.of(2), second());
    cache.get(List.of(1)).length(); // dies of first, or lost
  }

  public static void cacheWithManyNulls() {
    Map<Integer, String> cache = new HashMap<>();
    for (int key = 1; key < 40; key++) cache.put(key, either(key));
    cache.get(1).length(); // dies of first, or lost
  }

  public static void cacheThatEvicts() {
    Map<String, String> cache = new HashMap<>();
    cache.put("tea", first());
    cache.remove("tea");
    String name = cache.get("tea"); // born evicted
    name.length(); // dies of evicted
  }

  public static void loopOverTwoMaps() {
    Map<String, String> outer = new HashMap<>();
    Map<String, String> inner = new HashMap<>();
    outer.put("tea", first());
    inner.put("tea", second());
    for (Map.Entry<String, String> entry : outer.entrySet()) {
      for (Map.Entry<String, String> other : inner.entrySet()) System.out.println(other);
      entry.getValue().length(); // dies of first, or lost
    }
  }

  public static void mappedStream() {
    List<String> names = Stream.of(1, 2).map(Traps::either).collect(Collectors.toList());
    names.get(0).length(); // dies of first, or lost
  }

  public static void mappedByTheJdk() {
    Map<String, String> prices = new HashMap<>();
    Stream<String> names = Stream.of("tea", first()).filter(Objects::nonNull);
    names.map(prices::get).forEach(price -> price.length()); // dies of nothing, or lost
  }

  public static void mappedByOwnMethod() {
    Arrays.asList("tea", first()).stream().map(Traps::trimmed).toList();
  }

  static String trimmed(String name) {
    return name.trim(); // dies of first
  }

  public static void flattened() {
    List<String> names = Stream.of("tea", first()).flatMap(name -> Stream.of("a", second())).toList();
    names.get(1).length(); // dies of second, or lost
  }

  public static void setThroughAnEntry() {
    Map<String, String> prices = new HashMap<>();
    prices.put("tea", first());
    for (Map.Entry<String, String> entry : prices.entrySet()) entry.setValue(second());
    prices.get("tea").length(); // dies of second
  }

  public static void completedTwice() {
    CompletableFuture<String> name = new CompletableFuture<>();
    name.complete(first());
    name.complete(second());
    name.join().length(); // dies of first, or lost
  }

  public static void failedToSwap() {
    AtomicReference<String> name = new AtomicReference<>(first());
    name.compareAndSet("tea", second());
    name.get().length(); // dies of first, or lost
  }

  public static void collectedToMap() {
    List<String> names = Arrays.asList("tea", first());
    Function<String, String> price = name -> second();
    names.stream().collect(Collectors.toMap(name -> "key", price)); // dies of second, or lost
  }

  public static void deferredLambdas() {
    List<Runnable> tasks = new ArrayList<>();
    for (String name : new String[] {first(), second()}) {
      tasks.add(() -> name.length()); // dies of first, or lost
    }
    tasks.get(0).run();
  }

  public static void futuresOfAPool() throws Exception {
    List<Callable<String>> tasks = List.of(() -> first(), () -> second());
    ExecutorService pool = Executors.newFixedThreadPool(2);
    List<Future<String>> names = new ArrayList<>();
    for (Callable<String> task : tasks) names.add(pool.submit(() -> task.call()));
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
    names.get(0).get().length(); // dies of first, or lost
  }

  public static void caughtOftenHereAndThrownThere() throws Exception {
    for (int turn = 0; turn < 20; turn++) {
      try {
        measure(first());
      } catch (NullPointerException e) {
        System.out.println("caught");
      }
    }
    FutureTask<Integer> task = new FutureTask<>(() -> measure(second()));
    Run.finish(new Thread(task));
    task.get();
  }

  static int measure(String name) {
    return name.length(); // dies of second, or lost
  }

  public static void firstOfALoopThrownAtItsEnd() {
    List<RuntimeException> failures = new ArrayList<>();
    for (int turn = 1; turn < 3; turn++) {
      try {
        either(turn).length(); // dies of first, or lost
      } catch (NullPointerException e) {
        failures.add(e);
      }
    }
    throw failures.get(0);
  }

  public static void recursion() {
    descend(101, first(), second());
  }

  static void descend(int depth, String used, String spare) {
    if (depth > 0) descend(depth - 1, spare, used);
    used.length(); // dies of second
  }

  public static void nodesOfOneClass() {
    List<Bean> beans = List.of(new Bean(), new Bean(), new Bean());
    for (int at = 0; at < 3; at++) beans.get(at).name = either(at);
    beans.get(1).name.length(); // dies of first
  }

  public static void writtenByReflection() throws Exception {
    Bean bean = new Bean();
    bean.name = first();
    Bean.class.getDeclaredField("name").set(bean, second());
    bean.name.length(); // dies of second
  }

  public static void cloned() throws Exception {
    new Sheep(first());
    new Sheep(second()).copy().name.length(); // dies of second, or lost
  }

  public static void deserialized() throws Exception {
    new Saved(first());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject(new Saved(second()));
    Saved saved = (Saved) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    saved.name.length(); // dies of second, or lost
  }

  public static void clearedAndFilled() {
    List<String> names = new ArrayList<>();
    names.add(first());
    names.clear();
    names.addAll(Arrays.asList(new String[1]));
    String name = names.get(0); // born refilled
    name.length(); // dies of refilled, or lost
  }

  public static void clearedAndFilledOneByOne() {
    List<String> names = new ArrayList<>();
    names.add(first());
    names.clear();
    Arrays.asList(new String[1]).forEach(names::add);
    names.get(0).length(); // dies of nothing, or lost
  }

  public static void filledByAHelper() {
    List<String> names = new ArrayList<>();
    names.add(first());
    names.set(0, "tea");
    Collections.addAll(names, new String[1]);
    names.get(1).length(); // dies of nothing, or lost
  }

  public static void allReplaced() {
    List<String> names = new ArrayList<>();
    names.add(first());
    names.set(0, "tea");
    names.replaceAll(new HashMap<String, String>()::get);
    names.get(0).length(); // dies of nothing, or lost
  }

  public static void copiedOver() {
    String[] names = {first()};
    names[0] = "tea";
    System.arraycopy(new String[1], 0, names, 0, 1);
    names[0].length(); // dies of nothing, or lost
  }

  public static void endedByToArray() {
    String[] names = {"tea", first()};
    names[1] = "jam";
    Collections.singleton("ham").toArray(names);
    names[1].length(); // dies of nothing, or lost
  }

  public static void reversedThroughAView() {
    String[] names = {first(), second()};
    Collections.reverse(Arrays.asList(names));
    names[0].length(); // dies of second, or lost
  }

  public static void droppedFromAQueue() {
    Queue<String> names = new LinkedList<>();
    names.add(first());
    names.poll();
    names.poll().length(); // dies of nothing, or lost
  }

  public static void futureOfNothing() {
    Object nothing = CompletableFuture.completedFuture(first()).thenAccept(name -> {}).join(); // born void
    nothing.toString(); // dies of void
  }

  public static void twoAmongEntries() {
    Map<String, String> names = new LinkedHashMap<>();
    names.put("one", first());
    names.put("two", second());
    for (Map.Entry<String, String> entry : names.entrySet()) {
      entry.getValue().length(); // dies of first
    }
  }

  public static void parsed() {
    Double.parseDouble(first()); // dies of first
  }

  public static void built() {
    new StringBuilder(second()); // dies of second
  }

  public static void libraryFailsAlone() {
    Library.failAlone(first()); // dies of nothing, or lost
  }

  public static void libraryReturnsItsOwn() {
    String name = Library.lookUp(first()); // born own
    name.length(); // dies of own, or lost
  }

  public static void libraryCallsBackWithItsOwn() {
    Library.notify(first(), name -> name.length()); // dies of nothing, or lost
  }
}
