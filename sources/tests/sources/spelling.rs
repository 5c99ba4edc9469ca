use nullrtc_sources::Annotator;

use crate::{IMPORT, annotated, sources, spot};

const ENUM: (&str, &str) = ("q/Nullable.java", "package q; public enum Nullable { YES }");
const BASE: (&str, &str) = ("q/Base.java", "package q; public class Base { public enum Nullable { YES } }");

#[test]
fn the_name_is_spelt_out_where_the_simple_one_is_taken() {
    let rows = [
        "class A { enum Nullable { YES } String a; }",
        "class A<Nullable> { String a; }",
        "import q.Nullable; class A { String a; }",
        "import static q.Base.Nullable; class A { String a; }",
        "import q.*; class A { Object b = Nullable.YES; String a; }",
        "class A extends q.Base { String a; }",
        "import elsewhere.*; class A { @Nullable Object b; String a; }",
    ];
    for text in rows {
        let expected = text.replace("String a", "@org.jspecify.annotations.Nullable String a");
        assert_eq!(annotated(&sources(&[("A.java", text), ENUM, BASE]), &["A a L type"]), expected);
    }
}

#[test]
fn a_namesake_that_is_out_of_scope_or_unused_changes_nothing() {
    let sources = sources(&[("q/A.java", "package q;\nclass A { String a; }"), ENUM, BASE]);
    assert_eq!(
        annotated(&sources, &["q.A a L type"]),
        format!("package q;\n\n{IMPORT}\nclass A {{ @Nullable String a; }}")
    );
}

#[test]
fn a_file_keeps_the_nullable_that_it_has() {
    let usual = format!("{IMPORT}\nclass B {{}}");
    for import in ["import javax.annotation.Nullable;", "import javax.annotation.*;"] {
        let text = |it: &str| format!("{import} class A {{ @Nullable Object b; {it}String[] a; }}");
        let sources = sources(&[("A.java", &text("")), ("B.java", &usual), ("C.java", &usual)]);
        assert_eq!(annotated(&sources, &["A a L type"]), text("@Nullable "));
    }
}

#[test]
fn a_module_requires_the_annotation_unless_it_reads_it() {
    let after = |path: &str, module: &str, other: &str| {
        let sources = sources(&[
            (path, module),
            ("main/java/p/A.java", "package p; class A { String a; }"),
            ("main/java/p/B.java", other),
        ]);
        let (file, edit) = Annotator::new(&sources).remedy(&spot(&sources, "p.A a L type")).unwrap().requires?;
        String::from_utf8(sources.files[file].edited([&edit])).ok()
    };
    let (beside, plain) = ("main/java/module-info.java", "module m { // Ours.\n\texports p;\n}");
    let expected = "module m { // Ours.\n\trequires static org.jspecify;\n\texports p;\n}";
    assert_eq!(after(beside, plain, "").unwrap(), expected);
    assert_eq!(after("main/java9/module-info.java", plain, "").unwrap(), expected);
    assert_eq!(after(beside, "open module m {}", "").unwrap(), "open module m { requires static org.jspecify;}");
    assert_eq!(after(beside, "module m { requires transitive org.jspecify; }", ""), None);
    assert_eq!(after(beside, plain, IMPORT), None);
    assert_eq!(after("other/module-info.java", plain, ""), None);
}
