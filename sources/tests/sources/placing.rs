use nullrtc_sources::{Annotator, Obstacle};

use crate::{IMPORT, annotated_alone, sources, spot};

#[test]
fn a_shared_declaration_is_split_where_its_fields_differ() {
    let text = "class A {\n  private String a = f(1, 2), b, c, d; // Names.\n}";
    let split =
        "class A {\n  private String a = f(1, 2);\n  private @Nullable String b, c;\n  private String d; // Names.\n}";
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(annotated_alone(&text.replace('\n', end), &["A b L type", "A c L type"]), split.replace('\n', end));
    }
    assert_eq!(
        annotated_alone("class A { String a, b; }", &["A a L type", "A b L type"]),
        "class A { @Nullable String a, b; }"
    );
    assert_eq!(annotated_alone("class A { String a[], b; }", &["A a L type"]), "class A { String a @Nullable [], b; }");
    assert_eq!(
        annotated_alone("class A {\n  List<T> a, // One.\n      b; // Two.\n}", &["A a L type/0"]),
        "class A {\n  List<@Nullable T> a; // One.\n  List<T> b; // Two.\n}"
    );
}

#[test]
fn the_arguments_of_an_owner_come_after_a_classs_own() {
    let text = "class A { Tree<K>.Entry<V> a; Tree<K>.Entry<V> b; }";
    let expected = "class A { Tree<K>.Entry<@Nullable V> a; Tree<@Nullable K>.Entry<V> b; }";
    assert_eq!(annotated_alone(text, &["A a L type/0", "A b L type/1"]), expected);
}

#[test]
fn a_remedy_replaces_the_non_null_annotation_that_annotate_respects() {
    let rows = [
        ("org.jspecify.annotations.NonNull", "final @NonNull String a;", "final @Nullable String a;"),
        ("org.jspecify.annotations.NonNull", "@NonNull String @NonNull [] a;", "@NonNull String @Nullable [] a;"),
        ("org.jspecify.annotations.NonNull", "@NonNull String b, a;", "@NonNull String b;\n@Nullable String a;"),
        ("javax.annotation.Nonnull", "@Nonnull(when = ALWAYS)\nprivate String[] a;", "private @Nullable String[] a;"),
    ];
    for (import, before, after) in rows {
        let sources = sources(&[("A.java", &format!("import {import};\nclass A {{\n{before}\n}}"))]);
        let (annotator, spot) = (Annotator::new(&sources), spot(&sources, "A a L type"));
        assert_eq!(annotator.offset_for(&spot), Err(Obstacle::NonNull));
        assert!(annotator.edits([&spot]).is_empty());
        let remedy = annotator.remedy(&spot).unwrap();
        assert_eq!((remedy.line, &*remedy.new_lines, remedy.replaces_non_null), (3, after, true));
        let package = import.rsplit_once('.').unwrap().0;
        assert_eq!(remedy.import.unwrap().text.trim(), format!("import {package}.Nullable;"));
    }
}

#[test]
fn some_spots_take_no_annotation() {
    let text =
        format!("{IMPORT} class A {{ @Nullable String a; List b; int[] c; void f(String @Nullable ... d) {{}} }}");
    let sources = sources(&[("A.java", &text)]);
    let obstacle = |place| Annotator::new(&sources).remedy(&spot(&sources, place)).unwrap_err();
    assert_eq!(["A a L type", "A f ([Ljava/lang/String;)V parameter0"].map(obstacle), [Obstacle::Nullable; 2]);
    assert_eq!(["A b L type/0", "A c L type/[]"].map(obstacle), [Obstacle::NotWritten; 2]);
}

#[test]
fn the_target_of_a_projects_own_annotation_is_heeded() {
    let own = "package q; @Target({METHOD, PARAMETER}) public @interface Nullable {}";
    let sources = sources(&[("q/Nullable.java", own), ("A.java", "class A { String a; String[] f() {} }")]);
    let remedy = |place| Annotator::new(&sources).remedy(&spot(&sources, place)).map(|it| it.new_lines);
    assert_eq!(remedy("A a L type"), Err(Obstacle::WrongTarget));
    assert_eq!(remedy("A f ()[L type").unwrap(), "class A { String a; @Nullable String[] f() {} }");
}
