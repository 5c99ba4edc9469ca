//! Which nulls of a real run count, and in which of two twins they are found.

use nullrtc_golden::{Project, class_path};

const MAIN: &str = r#"package p;
import org.jspecify.annotations.*;
public class Shop {
  @NullMarked static class Marked {
    Object name = "";
    ‹Object note = "";
    void rename(String name) { this.name = name; Plain.log(name); }
    void note(@Nullable String note) { this.note = note; }
    void keep(‹String kept) {}
  }
  static class Plain {
    static void log(String text) {}
    static void relay(‹String text) { new Marked().keep(text); }
    static void refuse(@NonNull String text) { log(text); }
  }
  static void first() { class Row { String text() { return ""; } } new Row().text(); }
  static void second() { class Row { ‹String text() { return null; } } new Row().text(); }
  static void third(Runnable early, Object late) { early.run(); }
  static void twins() {
    third(() -> { var it = new Object() { ‹String cell = ""; }; it.cell = null; },
        new Object() { String cell = ""; });
  }
}"#;

const TEST: &str = "package p;
class ShopTest {
  public static void main(String[] arguments) {
    new Shop.Marked().rename(null);
    Shop.Plain.refuse(null);
    new Shop.Marked().note(null);
    Shop.Plain.relay(null);
    Shop.first();
    Shop.second();
    Shop.twins();
  }
}";

/// `‹` stands where an annotation must come.
#[test]
fn a_null_with_which_a_test_broke_a_promise_weakens_nothing() {
    let project = Project::new(env!("CARGO_BIN_EXE_nullrtc"));
    project.write("src/p/Shop.java", MAIN.replace('‹', ""));
    project.write("tests/p/ShopTest.java", TEST);
    project.compile("src", "target/classes", &["-g"]);
    project.compile("tests", "target/test-classes", &["-cp", "target/classes"]);
    let (agent, entries) =
        (project.agent_option(&["--learn", "--checked", "p.**"]), ["target/test-classes", "target/classes"]);
    project
        .java(&[&agent, "-XX:TieredStopAtLevel=1", "-Dnullrtc.log=log", "-cp", &class_path(&entries), "p.ShopTest"])
        .succeeded();

    let output = project.nullrtc(&["annotate", "log", "--sources", "src", "--write"]).succeeded();
    assert_eq!(project.read_text("src/p/Shop.java"), MAIN.replace('‹', "@Nullable "));
    assert!(output.stdout.contains("; born: p.ShopTest.main(ShopTest.java:7)"), "{output:?}");
    assert!(output.stderr.starts_with("nullrtc: 4 declarations stay non-null"), "{output:?}");
}
