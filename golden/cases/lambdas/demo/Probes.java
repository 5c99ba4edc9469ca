// also: ecj
// variant global: --mode global
package demo;

import static golden.Probe.probe;

class Probes {
    static void run() {
        probe(() -> Lambdas.strict(null, 0).apply("s")); // passes
        probe(() -> Lambdas.strict("c", 1).apply(null)); // override-parameter in lambda says 's'
        probe(() -> Lambdas.strict(null, 1).apply("s")); // override-return in lambda
        probe(() -> new Lambdas().onInstance(null).apply("s")); // passes
        probe(() -> new Lambdas().onInstance("c").apply(null)); // override-parameter
        probe(() -> Lambdas.lenient().apply(null)); // passes
        probe(() -> Lambdas.inherits().apply("s")); // override-return
        probe(() -> Lambdas.narrowed().apply(null)); // passes
        probe(() -> Lambdas.bounded().apply("s")); // override-return
        probe(() -> ((Lambdas.Lenient) Lambdas.both()).apply(null)); // passes
        probe(() -> Lambdas.serializable().apply("s")); // override-return
        probe(() -> Lambdas.platform().apply(null)); // passes
        probe(() -> Lambdas.freed("c").apply(null)); // passes
        probe(() -> Lambdas.explicit(null).apply("s")); // passes
        probe(() -> Lambdas.explicit("c").apply(null)); // method-parameter in lambda
        probe(() -> ((Lambdas.Narrowed) Lambdas.mixed()).apply(null)); // override-return
        probe(() -> Lambdas.overloaded().apply((String) null)); // passes
        probe(() -> Lambdas.reference().apply(null)); // override-return
        probe(() -> Unchecked.lambda().apply(null)); // passes; global: override-parameter
        probe(() -> Unchecked.lambda().apply("s")); // passes; global: override-return
    }
}
