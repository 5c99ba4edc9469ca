// also: ecj
package demo;

import static golden.Probe.probe;

class Probes {
    static void run() {
        probe(() -> new Freed.Overriding().take(null)); // passes
        probe(() -> new Freed.Overriding().accept(null)); // passes
        probe(() -> new Freed.Overriding().invoke("", Object.class.getMethod("hashCode"), null)); // passes
        probe(() -> new Freed.Overriding().invoke("", null, null)); // method-parameter says 'method'
        probe(() -> new Freed.Below().ignore(null)); // passes
        probe(() -> new Freed.Below().use(null)); // method-parameter
        probe(() -> new Freed.Entity().getId()); // passes
        probe(() -> new Freed.Entity().setId(null)); // passes
        probe(() -> Freed.Factory.make()); // passes
        probe(() -> Freed.nicknamed(null)); // passes
        probe(() -> Freed.bytes(null)); // passes
    }
}
