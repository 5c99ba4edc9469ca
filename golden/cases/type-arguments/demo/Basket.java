package demo;

import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.function.*;
import org.jspecify.annotations.*;

@NullMarked
class Basket {
    static class Box<T extends @Nullable Object> {
        T content;
    }

    static class Names extends ArrayList<String> {
        String head() { return get(0).trim(); }
    }

    static void each(List<String> items) {
        for (String item : items) item.trim(); // explain: type-argument-read ... 'items' (List<String>) > the result of Collection.iterator
    }

    static void lenient(List<@Nullable String> items) { String.valueOf(items.get(0)); }

    static void tested(List<String> items) { if (items.get(0) != null) items.clear(); }

    static void values(Map<String, List<String>> all) { all.entrySet().iterator().next().getValue().get(0).trim(); }

    static void absent(Map<String, String> all) { String.valueOf(all.get("key")); }

    static void put(Map<String, String> all, @Nullable String key) { all.put(key, "value"); }

    static void below(List<? super String> items) { items.add(null); }

    static void above(List<? extends CharSequence> items) { items.get(0).length(); }

    static void boxed(Box<String> box) { box.content.trim(); }

    static void awaited(CompletableFuture<String> future) { future.join().trim(); }

    static void made() { new ArrayList<String>().add(null); }

    static void streamed(List<String> items) { items.stream().forEach(item -> item.trim()); }

    static Supplier<String> lambda() { return () -> System.getProperty("absent"); }

    static Function<String, String> reference() { return System::getProperty; }
}
