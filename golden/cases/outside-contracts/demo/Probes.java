// variant known: --contracts src/contracts
package demo;

import static golden.Probe.probe;

class Probes {
    static void run() {
        probe(() -> Client.promised()); // passes; known: boundary-call-return
        probe(() -> Client.unreviewed()); // passes
    }
}
