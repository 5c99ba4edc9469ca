//! A jar, which is read to its depths and rewritten.

#![no_main]

use std::io::Write;

use nullrtc_jar::{Jar, JarError, JarWriter, Signatures, class_entry, is_nested_library};
use tempfile::NamedTempFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(jar) = open(bytes) else { return };
    read_all(&jar);
    let _ = rewrite(&jar, Signatures::Strip);
    let Ok(rewritten) = rewrite(&jar, Signatures::Keep) else { return };
    let copy = open(&rewritten).expect("a jar that we wrote can be opened");
    assert_eq!(copy.len(), jar.len());
    for index in 0..jar.len() {
        assert_eq!(copy.name(index), jar.name(index));
        if let Ok(contents) = jar.read(index) {
            let expected = if is_replaced(&jar, index) { changed(&contents) } else { contents };
            assert_eq!(copy.read(index).expect("an entry stays readable"), expected);
        }
    }
});

fn open(bytes: &[u8]) -> Result<Jar, JarError> {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    Jar::open(file.path())
}

fn read_all(jar: &Jar) {
    let _ = (jar.is_multi_release(), jar.is_signed());
    for index in 0..jar.len() {
        let _ = jar.read(index);
        if is_nested_library(jar.name(index))
            && let Ok(nested) = jar.nested(index)
        {
            read_all(&nested);
        }
    }
}

fn rewrite(jar: &Jar, signatures: Signatures) -> Result<Vec<u8>, JarError> {
    let mut writer = JarWriter::new(jar, Vec::new(), signatures)?;
    for index in 0..jar.len() {
        let original = is_replaced(jar, index).then(|| jar.read(index).expect("it was read before"));
        writer.write(index, original.map(|original| jar.pack(index, &changed(&original))))?;
    }
    writer.finish()
}

/// As a class is: in its count of constants, and from the middle on.
fn changed(contents: &[u8]) -> Vec<u8> {
    let (front, back) = contents.split_at(contents.len() / 2);
    let mut changed = [front, b"ten more bytes", back].concat();
    changed[9] ^= 1;
    changed
}

fn is_replaced(jar: &Jar, index: usize) -> bool {
    class_entry(jar.name(index)).is_some() && jar.read(index).is_ok()
}
