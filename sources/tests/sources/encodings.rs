use nullrtc_golden::Project;
use nullrtc_sources::{Encoding, Root, Sources};

use crate::{IMPORT, annotated_bytes, open};

#[test]
fn the_names_of_java_are_known() {
    let names = [
        ("UTF-8", "UTF8 utf-8"),
        ("Shift_JIS", "MS932 SJIS Shift_JIS windows-31j"),
        ("windows-1252", "Cp1252 ISO8859_1 ISO-8859-1 8859_1 latin1 US-ASCII ASCII"),
        ("ISO-8859-15", "ISO8859_15 ISO8859_15_FDIS"),
        ("GBK", "GBK MS936 x-mswin-936 EUC_CN GB2312"),
        ("EUC-KR", "EUC_KR MS949 x-windows-949"),
        ("Big5", "Big5 MS950 x-windows-950"),
        ("EUC-JP", "EUC_JP"),
        ("KOI8-R", "KOI8_R"),
        ("UTF-16LE", "UTF-16LE UnicodeLittle"),
    ];
    for (expected, aliases) in names {
        aliases
            .split(' ')
            .for_each(|name| assert_eq!(name.parse::<Encoding>().unwrap().to_string(), expected, "{name}"));
    }
    for unknown in ["UTF-9", "", "Cp99999", "ISO-2022-KR"] {
        assert!(unknown.parse::<Encoding>().is_err(), "{unknown}");
    }
}

#[test]
fn every_byte_outside_an_edit_is_kept() {
    let all_high = Vec::from_iter(0x80..=0xff);
    // In MS932, 95 5C ends in a backslash's byte, and 87 90 is a second code for the character at 81 E0.
    for (encoding, string) in [("ISO-8859-1", &all_high[..]), ("UTF-8", &all_high), ("MS932", b"\x87\x90\x95\x5c")] {
        let file = |start: &str, annotation: &str| {
            [start.as_bytes(), b"class A { String a = \"", string, b"\"; ", annotation.as_bytes(), b"String b; }"]
                .concat()
        };
        let project = Project::new("");
        project.write("src/A.java", file("", ""));
        let sources = open(&project, encoding.parse().unwrap());
        assert_eq!(sources.files[0].is_malformed, encoding == "UTF-8");
        assert_eq!(
            annotated_bytes(&sources, &["A b L type"]),
            file(&format!("{IMPORT}\n\n"), "@Nullable "),
            "{encoding}"
        );
    }
}

#[test]
fn utf_16_keeps_the_order_of_its_mark() {
    let bytes = |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let project = Project::new("");
    project.write("src/A.java", bytes("class A { /* 😀 */ String b; }"));
    let expected = bytes(&format!("{IMPORT}\n\nclass A {{ /* 😀 */ @Nullable String b; }}"));
    assert_eq!(annotated_bytes(&open(&project, "UTF-16".parse().unwrap()), &["A b L type"]), expected);
}

#[test]
fn each_root_has_its_own_encoding() {
    let project = Project::new("");
    project.write("old/A.java", b"class A { String caf\xe9; }");
    project.write("new/B.java", "class B {\n String café; }");
    let root = |(folder, name): (&str, &str)| Root { folder: project.path(folder), encoding: name.parse().unwrap() };
    let sources = Sources::open([("old", "ISO8859_1"), ("new", "UTF8")].map(root)).unwrap();
    assert_eq!([sources.field_line("A", "café"), sources.field_line("B", "café")], [Some((0, 1)), Some((1, 2))]);
}
