// also: ecj
// variant strict: --defaults strict --disable local-store
package demo;

import static golden.Probe.probe;

class Probes {
    static void run() {
        probe(() -> Guarded.required(null)); // throws NullPointerException; strict: method-parameter
        probe(() -> Guarded.handedOn(null)); // throws NullPointerException; strict: method-parameter
        probe(() -> Guarded.withFallback(null)); // passes; strict: method-parameter
        probe(() -> Guarded.optional(null)); // passes; strict: method-parameter
        probe(() -> Guarded.byName(null)); // passes; strict: method-parameter
        probe(() -> Guarded.inLambda(null)); // passes; strict: method-parameter
        probe(() -> Guarded.printed(null)); // method-parameter
        probe(() -> Guarded.matched(null)); // method-parameter
        probe(() -> new Guarded().testedAndStored(null)); // field-write; strict: method-parameter
        probe(() -> new Guarded().close()); // passes; strict: field-write
        probe(() -> new Guarded().clear()); // field-write
        probe(() -> Guarded.onlyHandedOn()); // passes
        probe(() -> Guarded.handedOnPastAJoin(true)); // boundary-call-return
        probe(() -> Guarded.afterClose()); // field-read in length; strict: field-write in close
    }
}
