// also: ecj
package demo;

import static golden.Probe.probe;

class Probes {
    static void run() {
        Tree<String> tree = new Tree<>(null);
        Garden.Plot<String>.Row<String> plot = new Garden().new Plot<String>().new Row<String>(null, null);
        Garden.Bed<String>.Row<String> bed = new Garden.Bed<String>().new Row<String>(null, null);
        probe(() -> Uses.key(tree.new Cursor())); // type-argument-read
        probe(() -> Uses.nullableKey(tree.new Cursor())); // passes
        probe(() -> Uses.unknownKey(tree.new Cursor())); // passes
        probe(() -> Uses.rawKey(tree.new Cursor())); // passes
        probe(() -> Uses.twoDeep(tree.new Cursor().new Mark())); // type-argument-read
        probe(() -> Uses.inherited(tree.new Reverse())); // type-argument-read
        probe(() -> Uses.chained(tree)); // type-argument-read
        probe(() -> Uses.nullableChained(tree)); // passes
        probe(() -> Uses.outerOfTwo(tree.new Entry<String>(null))); // type-argument-read
        probe(() -> Uses.innerOfTwo(tree.new Entry<String>(null))); // passes
        probe(() -> Uses.nullableOuterOfTwo(tree.new Entry<String>(null))); // passes
        probe(() -> Uses.strictInnerOfTwo(tree.new Entry<String>(null))); // type-argument-read
        probe(() -> Uses.hidden(tree.new Index<String>(null))); // passes
        probe(() -> Uses.plotA(plot)); // passes
        probe(() -> Uses.plotB(plot)); // type-argument-read
        probe(() -> Uses.bedA(bed)); // passes
        probe(() -> Uses.bedB(bed)); // type-argument-read
        probe(() -> Uses.seek(tree.new Cursor(), null)); // type-argument-write
    }
}
