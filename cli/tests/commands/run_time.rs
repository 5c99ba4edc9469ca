//! What instrumented programs do and log.

use nullrtc_golden::{Output, class_path, java_tool, second_java};

use crate::shop::{Shop, assert_has};

fn program(source: &str, options: &str) -> Shop {
    let shop = Shop::empty();
    shop.write("src/Main.java", format!("import java.util.*; import org.jspecify.annotations.*;\n{source}"));
    shop.compile("src", "classes", &["-g"]);
    shop.run(&format!("instrument classes {options}"));
    shop.run("runtime -o runtime.jar");
    shop
}

fn launch(shop: &Shop, options: &[&str]) -> Output {
    shop.java(&[options, &["-cp", &class_path(&["classes", "runtime.jar"]), "Main"]].concat())
}

#[test]
fn assertions_follow_the_outermost_class() {
    let source = "@NullMarked public class Main {
        interface Deep { static void take(String word, List<String> all) {} }
        public static void main(String[] arguments) { Deep.take(null, Arrays.asList((String) null)); }
    }";
    for options in ["", "--scan", "--exception java.lang.Error", "--on-violation report"] {
        let shop = program(source, &format!("--when assertions {options}"));
        for (flags, fires) in [(&[][..], false), (&["-ea"], true), (&["-ea:Main"], true), (&["-ea", "-da:Main"], false)]
        {
            assert_eq!(launch(&shop, flags).stderr.contains("nullrtc["), fires, "{options} {flags:?}");
        }
    }
}

#[test]
fn an_inherited_method_is_blamed_whatever_the_message_says() {
    let source = "interface Sized { @javax.annotation.Nonnegative int size(); @NullMarked String name(); }
    class Legacy { public int size() { return -1; } public String name() { return \"\"; } }
    @NullMarked class User extends Legacy implements Sized {}
    public class Main { public static void main(String[] arguments) { new User().size(); } }";
    let shop = program(source, "--checker nullness,sign --checked Sized --on-violation report");
    launch(&shop, &["-Dnullrtc.log=log"]).succeeded();
    assert_has(&shop.try_run("report log").exited_with(1).stdout, &["blame Legacy.size\n"]);
}

#[test]
fn logging_near_a_full_stack_changes_nothing() {
    let source = "@NullMarked public class Main {
        static void take(String word) {}
        static void later(String word) {}
        static void dive() { try { dive(); } catch (StackOverflowError e) { take(null); } }
        public static void main(String[] arguments) { dive(); later(null); System.out.println(\"done\"); }
    }";
    let shop = program(source, "--on-violation report");
    for java in [java_tool("java"), second_java()] {
        let path = class_path(&["classes", "runtime.jar"]);
        let output = Output::of(shop.command(java).args(["-Xss512k", "-cp", &path, "Main"])).succeeded();
        assert_eq!(output.stdout, "done\n");
        assert_has(&output.stderr, &["Main.take", "Main.later"]);
    }
}

#[test]
fn a_scan_runs_none_of_the_programs_code() {
    let source = "@NullMarked public class Main {
        @NullUnmarked static class Spy extends ArrayList<String> {
            @Override public Iterator<String> iterator() { throw new AssertionError(); }
            @Override public int size() { throw new AssertionError(); }
        }
        static void take(Collection<String> all) {}
        public static void main(String[] arguments) {
            var spy = new Spy();
            for (var all : List.of(spy, Collections.unmodifiableList(spy), Collections.synchronizedList(spy))) take(all);
            System.out.println(\"passed\");
            take(new ArrayList<>(Arrays.asList(\"a\", null)));
        }
    }";
    let output = launch(&program(source, "--scan"), &[]).exited_with(1);
    assert!(output.stdout == "passed\n" && output.stderr.contains("nullrtc[element-scan]"), "{output:?}");
}

#[test]
fn a_scan_survives_another_threads_changes() {
    let source = "@NullMarked public class Main {
        static void take(List<String> list, Map<String, String> map) {}
        public static void main(String[] arguments) throws Exception {
            var list = new ArrayList<String>();
            var map = new HashMap<String, String>();
            var writer = new Thread(() -> {
                for (int i = 0; i < 3_000_000; i++) {
                    if (i % 50 == 0) { list.clear(); map.clear(); }
                    list.add(\"a\");
                    map.put(Integer.toString(i), \"b\");
                }
            });
            writer.start();
            do take(list, map); while (writer.isAlive());
        }
    }";
    let shop = program(source, "--scan");
    assert_has(&String::from_utf8_lossy(&shop.read("classes/Main.class")), &["nullrtc[element-scan]"]);
    launch(&shop, &[]).succeeded();
}
