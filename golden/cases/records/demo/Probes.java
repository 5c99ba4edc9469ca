// also: ecj
package demo;

import static golden.Probe.probe;
import static golden.Probe.same;

class Probes {
    static void run() {
        probe(() -> same("Plain[bound=b, free=null]", new Records.Plain("b", null).toString())); // passes
        probe(() -> new Records.Plain("b", null).free()); // passes
        probe(() -> new Records.Plain("b", null).equals(null)); // passes
        probe(() -> new Records.Plain(null, "f")); // method-parameter says 'bound'
        probe(() -> new Records.Compact("b", null, null).bytes()); // passes
        probe(() -> new Records.Compact(null, null, null)); // method-parameter
        probe(() -> new Records.Defaulting(null, null)); // passes
        probe(() -> new Records.Forgets(null)); // field-write in Forgets.<init>
        probe(() -> new Records.Secondary((Integer) null)); // passes
        probe(() -> new Records.Declared(null).free()); // passes
        probe(() -> new Records.Accessor(null).name()); // passes
        probe(() -> new Records.Varargs(new String[1])); // passes
    }
}
