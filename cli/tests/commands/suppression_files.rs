//! `report --write-suppressions` on a file that exists.

use crate::shop::Shop;

const LOG: &str = concat!(
    r#"{"kind":"method-return","message":"m","#,
    r#""site":{"class":"a.B","method":"c"},"blame":{"class":"a.B","method":"c"}}"#
);

#[test]
fn entries_and_comments_are_kept_and_none_is_repeated() {
    let shop = Shop::empty();
    shop.write("log.jsonl", LOG);
    shop.write("known.txt", "# Mine.\r\nx.Y#z");
    for _ in 0..2 {
        shop.try_run("report log.jsonl --write-suppressions known.txt").exited_with(1);
        assert_eq!(shop.read_text("known.txt"), "# Mine.\r\nx.Y#z\r\na.B#c:method-return\r\n");
    }
}

#[test]
fn a_file_that_holds_something_else_is_left_alone() {
    let shop = Shop::empty();
    shop.write("log.jsonl", LOG);
    shop.refuses("report log.jsonl --write-suppressions log.jsonl", &["holds something else"]);
}

#[test]
fn one_overload_is_set_aside_alone() {
    let shop = Shop::empty();
    let source = "@org.jspecify.annotations.NullMarked public class A {
        static void take(String word) {} static void take(Integer number) {}
        public static void main(String[] arguments) { take((String) null); } }";
    shop.write("src/A.java", source);
    shop.compile("src", "classes", &["-g"]);
    shop.run("instrument classes -o out --on-violation report");
    shop.run("runtime -o runtime.jar");
    shop.java(&["-Dnullrtc.log=log", "-cp", &nullrtc_golden::class_path(&["out", "runtime.jar"]), "A"]).succeeded();
    shop.try_run("report log --write-suppressions known.txt").exited_with(1);
    assert_eq!(shop.read_text("known.txt"), "A#take(String):method-parameter\n");
    let plan = shop.run("plan classes --suppressions known.txt").stdout;
    assert!(plan.contains("'number'") && !plan.contains("'word'"), "{plan}");
}
