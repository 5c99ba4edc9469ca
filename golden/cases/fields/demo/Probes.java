// variant strict: --defaults strict
// variant global: --mode global
package demo;

import static golden.Probe.probe;

class Probes {
    static void run() {
        probe(() -> new Fields().write(null)); // field-write in write says wrote null to Fields.open
        probe(() -> new Fields().chained(null)); // field-write in chained
        probe(() -> Fields.writeStatic()); // field-write
        probe(() -> Fields.writeLibrary()); // field-write
        probe(() -> Fields.writeUnannotated()); // passes
        probe(() -> new Fields().ownClassUnchecked()); // field-write
        probe(() -> new Fields().new Nestmate().write()); // field-write in Nestmate.write
        probe(() -> new Fields.Initializer()); // field-write in Initializer.<clinit>
        probe(() -> new Fields().readOpen()); // field-read in readOpen says read of Fields.open
        probe(() -> new Fields().readHidden()); // passes; strict: field-read
        probe(() -> Fields.readLibrary()); // field-read
        probe(() -> Fields.readInherited()); // field-read
        probe(() -> Fields.readUnannotated()); // passes; strict: field-read
        probe(() -> new Unchecked().writeOwn()); // field-write
        probe(() -> Unchecked.write(new Fields())); // passes; global: field-write
        probe(() -> Unchecked.read(new Fields())); // passes
    }
}
