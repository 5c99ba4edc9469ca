// variant strict: --defaults strict --disable local-store
package demo;

import static golden.Probe.probe;

class Probes {
    static void run() {
        probe(() -> new Origins().field()); // array-load
        probe(() -> new Origins().call()); // array-load
        probe(() -> new Origins().localAndCast()); // array-load
        probe(() -> new Origins().duplicated()); // array-load
        probe(() -> new Origins().forEach()); // array-load
        probe(() -> new Origins().pathsAgree(true)); // array-load
        probe(() -> new Origins().pathsDiffer(true)); // passes
        probe(() -> new Origins().changesInLoop()); // passes
        probe(() -> new Origins().freedByLocal()); // passes
        probe(() -> new Origins().freedByLocalInBranches(true)); // passes
        probe(() -> new Origins().freedByLocalInBranches(false)); // passes
        probe(() -> new Origins().freedByCast()); // passes
        probe(() -> new Origins().freedByWideningCast()); // passes
        probe(() -> new Origins().freedByNarrowingCast(new String[1])); // passes
        probe(() -> new Origins().freedByCastOfChoice(true)); // passes
        probe(() -> new Origins().freedByCastInOneBranch(true)); // passes
        probe(() -> new Origins().freedByCastThenHeld()); // passes
        probe(() -> new Origins().freedByCastOfParameter(new String[1])); // passes
        probe(() -> new Origins().freedByLoopVariable(new String[1][1])); // passes
        probe(() -> new Origins().freedByPattern(new String[1])); // passes
        probe(() -> new Origins().freedInLambda()); // passes
        probe(() -> new Origins().fresh()); // passes; strict: array-load
        probe(() -> new Origins().freshAnnotated()); // array-load
        probe(() -> new Origins().freshNullable()); // passes
        probe(() -> new Origins().copy()); // array-load
        probe(() -> new Origins().reassignedParameter(new String[1])); // passes
        probe(() -> new Origins().castInFinally(new String[1], true)); // passes
        probe(() -> new Origins().castInFinally(new String[1], false)); // passes
    }
}
