// also: ecj
// variant strict: --defaults strict
package demo;

import static golden.Probe.probe;

class Probes {
    static void run() {
        probe(() -> Rare.resultOf(() -> null)); // passes
        probe(() -> Rare.strictFirst().take(null)); // passes
        probe(() -> Rare.lenientFirst().take(null)); // passes
        probe(() -> Rare.matched(new String[] {"a"})); // passes
        probe(() -> Rare.fresh(null)); // passes
    }
}
