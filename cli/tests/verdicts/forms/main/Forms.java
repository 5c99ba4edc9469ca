package app;

import java.util.*;
import java.util.concurrent.*;
import lib.Library;
import org.jspecify.annotations.NullMarked;

/** Each way in which a null ends in an exception. */
public class Forms {
  enum Size { SMALL }

  static class Line {
    String price;
    int count;
  }

  @NullMarked
  static class Marked {
    static String find() {
      return new HashMap<String, String>().get("tea"); // born promised
    }
  }

  static <T> T pass(T value) {
    return value;
  }

  public static void call() {
    String text = pass(null); // born call
    text.length(); // dies of call
  }

  public static void secondOfTwoOnOneLine() {
    String tested = pass(null);
    String used = pass(null); // born second
    System.out.println(tested == null ? used.length() : tested.length()); // dies of second
  }

  public static void chainOverLines() {
    new HashMap<String, String>()
        .get("tea") // born chain
        .trim() // dies of chain
        .length();
  }

  public static void fieldRead() {
    Line line = pass(null); // born field-read
    System.out.println(line.count); // dies of field-read
  }

  public static void fieldWrite() {
    Line line = pass(null); // born field-write
    line.count = 1; // dies of field-write
  }

  public static void unwrittenField() {
    new Line().price.length(); // dies of price
  }

  public static void arrayLength() {
    int[] counts = pass(null); // born length
    System.out.println(counts.length); // dies of length
  }

  public static void arrayRead() {
    long[] counts = pass(null); // born array-read
    System.out.println(counts[0]); // dies of array-read
  }

  public static void arrayWrite() {
    String[] names = pass(null); // born array-write
    String name = pass(null);
    names[0] = name; // dies of array-write
  }

  public static void loop() {
    List<String> names = pass(null); // born loop
    for (String name : names) {} // dies of loop
  }

  public static void unboxing() {
    Integer count = new HashMap<String, Integer>().get("tea"); // born unboxing
    System.out.println(count + 1); // dies of unboxing
  }

  public static void switchOnString() {
    String text = pass(null); // born string
    switch (text) { case "tea": System.out.println(); } // dies of string
  }

  public static void switchOnEnum() {
    Size size = pass(null); // born enum
    switch (size) { case SMALL: System.out.println(); } // dies of enum
  }

  public static void monitor() {
    Object lock = pass(null); // born lock
    synchronized (lock) { System.out.println(); } // dies of lock
  }

  public static void thrown() {
    RuntimeException failure = pass(null); // born thrown
    throw failure; // dies of thrown
  }

  public static void boundReference() {
    String text = pass(null); // born reference
    Runnable trim = text::trim; // dies of reference
  }

  public static void guard() {
    String text = pass(null); // born guard
    if (text == null) throw new NullPointerException("text"); // dies of guard
  }

  public static void refusedByJdk() {
    String key = pass(null); // born key
    new ConcurrentHashMap<String, String>().put(key, "value"); // dies of key
  }

  public static void refusedByString() {
    String prefix = pass(null); // born prefix
    "tea".startsWith(prefix); // dies of prefix
  }

  public static void refusedByLookUp() {
    String key = pass(null); // born look-up
    new TreeMap<String, String>().get(key); // dies of look-up
  }

  public static void refusedByOptional() {
    String text = pass(null); // born optional
    Optional.of(text); // dies of optional
  }

  public static void refusedElement() {
    List<String> names = Arrays.asList("tea", null); // born element
    List.copyOf(names); // dies of element
  }

  public static void required() {
    String text = pass(null); // born required
    Objects.requireNonNull(text, "text"); // dies of required
  }

  public static void usedByLibrary() {
    String text = pass(null); // born library
    Library.measure(text); // dies of library
  }

  public static void cause() {
    String text = pass(null); // born cause
    try {
      text.length(); // dies of cause
    } catch (NullPointerException e) {
      throw new IllegalStateException(new RuntimeException(e));
    }
  }

  public static void future() throws Exception {
    String text = pass(null); // born future
    ExecutorService pool = Executors.newSingleThreadExecutor();
    Future<Integer> length = pool.submit(() -> text.length()); // dies of future
    pool.shutdown();
    length.get();
  }

  public static void ownHandler() throws Exception {
    String text = pass(null); // born handler
    Thread thread = new Thread(() -> text.length()); // dies of handler
    thread.setUncaughtExceptionHandler((dying, exception) -> System.out.println("handled " + exception));
    Run.finish(thread);
  }

  public static void caught() {
    String text = pass(null);
    try {
      text.length();
    } catch (NullPointerException e) {
      System.out.println(e.getMessage());
    }
  }

  public static void caughtEarlierAtTheSameLine() {
    try {
      measure(null);
    } catch (NullPointerException e) {
      measure(null); // born later
    }
  }

  static int measure(String text) {
    return text.length(); // dies of later
  }

  public static void brokenPromise() {
    String price = Marked.find();
    price.length(); // dies of promised
  }
}
