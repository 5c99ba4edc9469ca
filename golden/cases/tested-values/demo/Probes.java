// variant strict: --defaults strict --disable local-store
package demo;

import static golden.Probe.probe;

class Probes {
    static void run() {
        probe(() -> new Lazy().direct()); // passes
        probe(() -> new Lazy().throughLocal()); // passes
        probe(() -> new Lazy().reversed()); // passes
        probe(() -> new Lazy().element()); // passes
        probe(() -> new Lazy().cast()); // passes
        probe(() -> new Lazy().instance()); // passes
        probe(() -> new Lazy().helpers()); // passes
        probe(() -> new Lazy().orElse()); // passes
        probe(() -> new Lazy().eitherOfTwo(true)); // passes
        probe(() -> new Lazy().eitherOfTwo(false)); // passes
        probe(() -> new Lazy().loop()); // passes
        probe(() -> new Lazy().eachElement()); // passes
        probe(() -> new Lazy().inFinally()); // passes
        probe(() -> new Lazy().resource()); // passes
        probe(() -> new Lazy().inLambda()); // passes
        probe(() -> new Lazy().reassigned()); // boundary-call-return
        probe(() -> new Lazy().comparedWithAnother()); // passes
        probe(() -> new Lazy().parameter(null)); // passes; strict: method-parameter
    }
}
