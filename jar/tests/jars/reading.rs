//! Opening jars and reading their entries.

use std::fs;

use nullrtc_jar::{Jar, JarError};
use rawzip::CompressionMethod;

use crate::fixture::*;

#[test]
fn entries_are_read_in_order_from_any_thread() {
    let jar = open(&build(&application())).unwrap();
    let entries = std::thread::scope(|scope| scope.spawn(|| contents(&jar)).join().unwrap());
    assert_eq!(entries[1], ("BOOT-INF/classes/Größe.class".into(), b"size".repeat(100)));
    assert_eq!(entries[3..5], [("twice.txt".into(), b"first".into()), ("twice.txt".into(), b"second".into())]);
    assert_eq!(jar.size(1), 400);
    assert!(jar.is_multi_release().unwrap());
    assert!(!jar.is_signed());
}

#[test]
fn nested_jars_outlive_their_parent() {
    let large = build(&[stored("noise", &noise(100_000)), stored("lib/Util.class", b"util")]);
    for entry in [stored("a.jar", &large), deflated("a.jar", &large)] {
        let nested = open(&build_with(SCRIPT, &[entry], b"")).unwrap().nested(0).unwrap();
        assert_eq!(nested.read(1).unwrap(), b"util");
    }
}

#[test]
fn a_script_of_any_length_may_be_put_in_front() {
    // At some lengths, the directory's stated offset is that of a header in the stored jar.
    let plain = build(&application());
    let (expected, expected_copy) = (contents(&open(&plain).unwrap()), rewritten(&plain));
    for len in 0..plain.len() {
        let script = b"#".repeat(len);
        let bytes = [&script[..], &plain].concat();
        assert_eq!(contents(&open(&bytes).unwrap_or_else(|error| panic!("{len}: {error}"))), expected);
        assert_eq!(rewritten(&bytes), [&script[..], &expected_copy].concat());
    }
}

#[test]
fn names_that_are_not_utf8_stay_distinct() {
    let jar = open(&build(&[stored(b"caf\xe9", b""), stored(b"caf\xe8", b"")])).unwrap();
    assert_eq!([jar.name(0), jar.name(1)], [r"caf\xe9", r"caf\xe8"]);
}

#[test]
fn a_comment_may_look_like_an_end_record() {
    for tail in [&[0; 18][..], b" and more text that follows it", b""] {
        let comment = [b"PK\x05\x06", tail].concat();
        assert_eq!(open(&build_with(b"", &application(), &comment)).unwrap().len(), application().len());
    }
}

#[test]
fn a_jar_replaced_by_rename_keeps_its_old_contents() {
    let folder = tempfile::tempdir().unwrap();
    let (path, replacement) = (folder.path().join("a.jar"), folder.path().join("b.jar"));
    fs::write(&path, build(&[stored("noise", &noise(100_000))])).unwrap();
    fs::write(&replacement, library()).unwrap();
    let jar = Jar::open(&path).unwrap();
    fs::rename(&replacement, &path).unwrap();
    assert_eq!(jar.read(0).unwrap(), noise(100_000));
}

#[test]
fn errors_name_the_entry_and_the_cause() {
    let entry = || deflated("a", b"contents");
    for (entry, message) in [
        (Entry { is_encrypted: true, ..entry() }, "entry `a` is encrypted"),
        (Entry { method: CompressionMethod::BZIP2, ..entry() }, "entry `a` uses compression method 12 (BZIP2)"),
        (Entry { crc: 0, ..entry() }, "entry `a` is corrupt: its checksum does not match"),
        (Entry { size: 7, ..entry() }, "entry `a` is corrupt: it does not inflate to its declared size"),
        (Entry { size: 9, ..entry() }, "entry `a` is corrupt: it does not inflate to its declared size"),
        (Entry { size: 9, ..stored("a", b"") }, "entry `a` is corrupt: its size does not fit its packed size"),
    ] {
        assert_eq!(open(&build(&[entry])).unwrap().read(0).unwrap_err().to_string(), message);
    }
}

#[test]
fn other_files_are_not_jars() {
    assert!(matches!(open(b""), Err(JarError::NotAJar)));
    assert!(matches!(open(SCRIPT), Err(JarError::NotAJar)));
    assert!(matches!(Jar::open("missing.jar".as_ref()), Err(JarError::Read(_))));
    assert!(matches!(open(&build(&application())).unwrap().nested(0), Err(JarError::Nested { .. })));
}
