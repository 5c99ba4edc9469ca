use nullrtc_sources::{Annotator, DeclarationKind, Highlighter};

use crate::{annotated_alone, locate, sources, spot};

#[test]
fn the_syntax_of_java_25_is_parsed() {
    let text = r#"
import module java.base;
class A extends Exception {
  A(String caf\u00e9) { String m = caf\u00e9 + '\u0041' + "\\u0041"; super(m); }
  int f(Object o, String @Tainted ... rest) {
    return switch (o) { case Shape.Circle(int r) -> 1; case final String s -> 2; case Long _, Short _ -> 3; default -> 4; };
  }
  String th\u00e9;
}"#;
    let sources = sources(&[("A.java", text)]);
    assert_eq!(sources.files[0].first_unparsed_line(), None);
    assert_eq!(sources.field_line("A", "thé"), Some((0, 8)));
    assert!(Highlighter::default().lines(&sources.files[0])[5].contains(r#"<span class="keyword">final</span>"#));
}

#[test]
fn a_compact_source_file_is_a_class() {
    let text = "String name;\nrecord Row(String text) {}\nvoid main(String[] all) {}";
    let places = ["A name L type", "A$Row text L type", "A main ([Ljava/lang/String;)V parameter0"];
    let expected =
        "@Nullable String name;\nrecord Row(@Nullable String text) {}\nvoid main(String @Nullable [] all) {}";
    assert_eq!(annotated_alone(text, &places), expected);
}

#[test]
fn what_cannot_be_parsed_costs_only_its_member() {
    let futures = [
        "void f() { match x with # => 1; }",
        "void f() { if (x is not null) { let y := { a -> b }; } }",
        "void f() { var p = old with { x = 1; }; }",
        "void f() { switch (x) { case throws Failure f -> { g(); } } }",
        "pattern A(int x, int y) { matches A(1, 2); }",
        "value class V { int x; }",
        "int[] all = [1, 2];",
        "void f() { g(; }",
        "void f() { g(new B() { void h() { ) } }); }",
    ];
    for future in futures {
        let text =
            |it: &str| format!("class A {{\n  {it}String a;\n  {future}\n  {it}String z() {{ return null; }}\n}}");
        assert_eq!(annotated_alone(&text(""), &["A a L type", "A z ()L type"]), text("@Nullable "));
    }
    let sources = sources(&[("A.java", "class A {\n String f(String # s) { return s; } }")]);
    assert_eq!(sources.files[0].first_unparsed_line(), Some(2));
    assert_eq!(locate(&sources, "A f (Ljava/lang/String;)L type"), None);
    let text = |it: &str| {
        format!(
            "enum A {{ B {{}}, C; @T({{1}}) {it}String f() {{ # '}}' \"}}\\\"\" /* }} */ }} class D {{ # ; {it}String e; }} }}"
        )
    };
    assert_eq!(annotated_alone(&text(""), &["A f ()L type", "A$D e L type"]), text("@Nullable "));
}

#[test]
fn no_cut_of_a_file_causes_a_panic() {
    let text = r#"package p; import a.*; @SuppressWarnings("é") class A<T extends T> { @NonNull T a[], \u00e9 = new B() { T c; }; record R(T... d) {} }"#;
    let cuts =
        text.char_indices().flat_map(|(at, c)| [text[..at].into(), [&text[..at], &text[at + c.len_utf8()..]].concat()]);
    let mut remedies = 0;
    for cut in cuts {
        let sources = sources(&[("A.java", &cut)]);
        let spots =
            ["p.A a L type/[]", "p.A é L type", "p.A$1 c L type 1", "p.A$R d L type"].map(|it| locate(&sources, it));
        let annotator = Annotator::new(&sources);
        remedies += spots.iter().flatten().filter_map(|spot| annotator.remedy(spot).ok()).count();
        annotator
            .edits(spots.iter().flatten())
            .values()
            .for_each(|edits| assert!(sources.files[0].edited(edits).len() > cut.len()));
    }
    assert!(remedies > 200, "{remedies}");
}

#[test]
fn twins_are_told_apart_by_line_and_else_by_number() {
    let text = "class A {
  void f() { class Row { String a; class Cell { String b; } } }
  void g() { class Row { String a; class Cell { String b; } } }
  Object x = new Object() { String c; }, y = new Object() { String c; };
}";
    let sources = sources(&[("A.java", text)]);
    let offset = |place| sources.place_of(&spot(&sources, place)).unwrap().1;
    let (first, second) = (|word| text.find(word).unwrap(), |word| text.rfind(word).unwrap());
    assert_eq!([offset("A$1Row a L type"), offset("A$2Row a L type")], [first("String a"), second("String a")]);
    assert_eq!([offset("A$1 c L type 4"), offset("A$2 c L type 4")], [first("String c"), second("String c")]);
    // Another compiler may number them the other way round.
    assert_eq!(offset("A$1Row$Cell b L type 3"), second("String b"));
    assert_eq!(locate(&sources, "A$3Row a L type"), None);
}

#[test]
fn an_override_follows_the_twin_that_is_in_scope() {
    let twin = "{ class Row { String a() { return null; } } new Row() { String a() { return null; } }; }";
    let sources = sources(&[("A.java", &format!("class A {{\n{twin}\n{twin}\n}}"))]);
    let followers = Annotator::new(&sources).hierarchy().followers(&spot(&sources, "A$2 a ()L type 3"));
    assert_eq!(followers, [(spot(&sources, "A$2Row a ()L type"), "it is overridden by")]);
}

#[test]
fn a_field_is_at_the_line_of_its_name() {
    let text = "package p;\nclass A {}\nclass B {\n  @Deprecated\n  String a,\n    b;\n  int c() {}\n  record R(\n String d) {}\n}";
    let sources = sources(&[("p/A.java", text)]);
    let lines = [("p.B", "a"), ("p.B", "b"), ("p.B", "c"), ("p.B$R", "d"), ("p.A", "a")]
        .map(|(class, field)| sources.field_line(class, field).map(|(_, line)| line));
    assert_eq!(lines, [Some(5), Some(6), None, Some(9), None]);
}

#[test]
fn a_suppression_covers_its_declaration() {
    let text = r#"package p;
@SuppressWarnings("a")
class A {
  @java.lang.SuppressWarnings(value = {"NullAway.Init", "null" + "ness", KEY}) String x, y;
  @Deprecated
  @SuppressWarnings("c")
  A(@SuppressWarnings("d") String... all) {
    for (@SuppressWarnings("e") String one : all)
      new Object() { <T> @SuppressWarnings("f") T get() { @SuppressWarnings("g") T it = null; return it; } };
  }
  record R(@SuppressWarnings("h") String z) {}
  // @SuppressWarnings("comment")
}"#;
    let sources = sources(&[("p/A.java", text)]);
    let all = sources.files[0].suppressions();
    let found = all
        .iter()
        .map(|it| (it.keys.join(" "), it.line, it.lines.clone(), it.kind, it.names.join(" "), it.class.as_deref()));
    let expected = [
        ("a", 2, 2..=13, DeclarationKind::Class, "A", None),
        ("NullAway.Init nullness", 4, 4..=4, DeclarationKind::Field, "x y", Some("p.A")),
        ("c", 6, 5..=10, DeclarationKind::Constructor, "<init>", Some("p.A")),
        ("d", 7, 7..=7, DeclarationKind::Parameter, "all", Some("p.A")),
        ("e", 8, 8..=8, DeclarationKind::LocalVariable, "one", Some("p.A")),
        ("f", 9, 9..=9, DeclarationKind::Method, "get", Some("p.A$1")),
        ("g", 9, 9..=9, DeclarationKind::LocalVariable, "it", Some("p.A$1")),
        ("h", 11, 11..=11, DeclarationKind::Field, "z", Some("p.A$R")),
    ];
    assert_eq!(Vec::from_iter(found), expected.map(|it| (it.0.into(), it.1, it.2, it.3, it.4.into(), it.5)));
    assert_eq!(&text[all[6].bytes.clone()], r#"@SuppressWarnings("g") T it = null;"#);
}
