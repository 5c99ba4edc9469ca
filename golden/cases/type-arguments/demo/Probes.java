// also: ecj
// variant off: --config src/off.toml
package demo;

import static golden.Probe.probe;

import java.util.*;
import java.util.concurrent.CompletableFuture;

class Probes {
    static void run() {
        probe(() -> Basket.each(Arrays.asList("a", null))); // type-argument-read says an element of 'items' (List<String>); off: throws NullPointerException
        probe(() -> Basket.lenient(Arrays.asList(null, "a"))); // passes
        probe(() -> Basket.tested(Arrays.asList(null, "a"))); // passes
        probe(() -> Basket.values(Map.of("k", Arrays.asList(null, "a")))); // type-argument-read; off: throws NullPointerException
        probe(() -> Basket.absent(Map.of())); // passes
        probe(() -> Basket.put(new HashMap<>(), null)); // type-argument-write says a key of; off: passes
        probe(() -> Basket.below(new ArrayList<>())); // passes
        probe(() -> Basket.above(Arrays.asList(null, "a"))); // type-argument-read; off: throws NullPointerException
        probe(() -> Basket.boxed(new Basket.Box<>())); // type-argument-read; off: throws NullPointerException
        probe(() -> Basket.awaited(CompletableFuture.completedFuture(null))); // type-argument-read; off: throws NullPointerException
        probe(() -> Basket.made()); // passes
        probe(() -> { var names = new Basket.Names(); names.add(null); names.head(); }); // type-argument-read in head; off: throws NullPointerException
        probe(() -> Basket.streamed(Arrays.asList(null, "a"))); // override-parameter in lambda; off: throws NullPointerException
        probe(() -> Basket.lambda().get()); // override-return in lambda; off: passes
        probe(() -> Basket.reference().apply("absent")); // override-return; off: passes
    }
}
