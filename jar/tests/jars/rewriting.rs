//! What a rewritten jar keeps, as `rawzip` sees it.

use nullrtc_jar::{JarError, JarWriter, Signatures};
use rawzip::ZipArchive;

use crate::fixture::*;

/// All that is said of each entry, apart from its contents.
fn metadata(bytes: &[u8]) -> Vec<String> {
    let archive = ZipArchive::from_slice(bytes).unwrap();
    let describe = |central: rawzip::ZipFileHeaderRecord<'_>| {
        let local = archive.get_entry(central.wayfinder()).unwrap().local_header();
        let fields = (
            (central.file_path(), local.file_path(), central.comment(), central.compression_method()),
            (central.last_modified(), local.last_modified_dos(), central.mode(), central.flags().is_utf8()),
            (central.extra_fields().collect::<Vec<_>>(), local.extra_fields().collect::<Vec<_>>()),
        );
        format!("{fields:?}")
    };
    archive.entries().map(Result::unwrap).map(describe).collect()
}

#[test]
fn only_replaced_contents_change() {
    let entries = [application(), vec![stored(b"caf\xe9", b"x"), deflated("large", &noise(600_000))]].concat();
    let input = build_with(b"", &entries, b"comment");
    let output = rewritten(&input);

    let mut expected = contents(&open(&input).unwrap());
    expected[1].1 = b"changed".into();
    expected[2].1 = b"changed".into();
    assert!(contents(&open(&output).unwrap()) == expected);
    assert_eq!(metadata(&output), metadata(&input));
    assert!(output.ends_with(b"comment"));
    assert!(rewritten(&output) == output);
}

#[test]
fn a_launch_script_keeps_its_kind_of_offsets() {
    let relative = rewritten(&[SCRIPT, &build(&application())].concat());
    assert_eq!(relative, [SCRIPT, &rewritten(&build(&application()))].concat());

    let absolute = rewritten(&build_with(SCRIPT, &application(), b""));
    assert!(absolute.starts_with(SCRIPT) && absolute != relative);
    assert_eq!(contents(&open(&absolute).unwrap()), contents(&open(&relative).unwrap()));
}

#[test]
fn empty_jars_stay_the_same() {
    for input in [build(&[]), build_with(SCRIPT, &[], b"comment"), [SCRIPT, &build(&[])].concat()] {
        assert_eq!(rewritten(&input), input);
    }
}

#[test]
fn padding_after_the_end_is_kept() {
    assert_eq!(rewritten(&[library(), vec![0; 99]].concat()), [rewritten(&library()), vec![0; 99]].concat());
}

#[test]
fn sizes_past_32_bits_go_in_zip64_fields() {
    let output = rewritten(&build(&[Entry { size: 5 << 30, ..deflated("huge", b"") }, stored("next", b"x")]));
    let archive = ZipArchive::from_slice(&output).unwrap();
    let central = archive.entries().next().unwrap().unwrap();
    let local = archive.get_entry(central.wayfinder()).unwrap().local_header();
    assert_eq!([central.uncompressed_size_hint(), local.uncompressed_size_hint()], [5 << 30; 2]);
    assert_eq!(central.compressed_size_hint(), local.compressed_size_hint());
    assert_eq!(open(&output).unwrap().read(1).unwrap(), b"x");
}

#[test]
fn an_encrypted_entry_is_copied_as_it_is() {
    let input = build(&[Entry { is_encrypted: true, ..deflated("secret", b"x") }]);
    let output = rewritten(&input);
    let parts = |bytes: &[u8]| {
        let archive = ZipArchive::from_slice(bytes).unwrap();
        let entry = archive.get_entry(archive.entries().next().unwrap().unwrap().wayfinder()).unwrap();
        (entry.local_header().flags(), entry.data().to_vec(), entry.data_descriptor().unwrap())
    };
    assert_eq!(parts(&output), parts(&input));
}

#[test]
fn stripping_drops_signatures_and_nothing_else() {
    let names_left = |names: &[&str]| {
        let jar = open(&build(&names.iter().map(|name| stored(name, b"")).collect::<Vec<_>>())).unwrap();
        let stripped = open(&rewrite(&jar, Signatures::Strip).unwrap()).unwrap();
        contents(&stripped).into_iter().map(|(name, _)| name).collect::<Vec<_>>()
    };
    let others = ["META-INF/keys/a.rsa", "A.SF", "META-INF/SIG-notes.html"];
    assert_eq!(names_left(&[&others[..], &["META-INF/A.SF", "meta-inf/a.ec", "META-INF/SIG-B"]].concat()), others);
    assert_eq!(names_left(&["META-INF/key.rsa"]), ["META-INF/key.rsa"]);
}

#[test]
fn a_full_output_is_a_write_error() {
    let jar = open(&library()).unwrap();
    let mut room = [0; 50];
    let mut writer = JarWriter::new(&jar, &mut room[..], Signatures::Keep).unwrap();
    writer.write(0, None).unwrap();
    assert!(matches!(writer.finish(), Err(JarError::Write(_))));
}

#[test]
fn entries_of_any_size_are_copied_from_a_jar_that_is_not_held_in_memory() {
    // They end inside what the writer reads ahead, cross its end, and outgrow it.
    let sizes = [100, 60_000, 10_000, 0, 700_000, 5, 200_000];
    let entries = sizes
        .map(|size| [stored(format!("{size}.bin"), &noise(size)), deflated(format!("{size}.class"), &noise(size))]);
    let copy = contents(&open(&rewritten(&build(entries.as_flattened()))).unwrap());
    let expected = sizes.map(|size| [noise(size), b"changed".into()]);
    assert!(copy.iter().map(|(_, contents)| contents).eq(expected.as_flattened()));
}
