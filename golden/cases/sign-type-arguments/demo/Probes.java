// nullrtc: --checker sign --checked demo.*
package demo;

import static golden.Probe.probe;

import java.util.*;

class Probes {
    static void run() {
        probe(() -> Sizes.first(List.of(1))); // passes
        probe(() -> Sizes.first(List.of(0))); // type-argument-read as IllegalArgumentException
        probe(() -> Sizes.add(new ArrayList<>(), -1)); // type-argument-write as IllegalArgumentException
    }
}
