//! `nullrtc.toml`, suppression files and argument files.

use crate::shop::{Shop, assert_has};

/// The ways in which editors and shells save `text`.
fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.trim_end().into(),
        format!("\n# a comment\n \t{}", text.replace('\n', "  # why\n\n\t ")).into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn files_work_as_people_save_them() {
    let shop = Shop::new();
    let expected = shop.run("plan classes --suppress com.acme.Cart#swap --suppress *#greet:method-parameter").stdout;
    assert_ne!(expected, shop.run("plan classes").stdout);
    let files = [
        ("--config file", "suppress = [\n'com.acme.Cart#swap',\n'*#greet:method-parameter',\n]\n"),
        ("--suppressions file", "com.acme.Cart#swap\n*#greet:method-parameter\n"),
        ("@file", "--suppress com.acme.Cart#swap\n--suppress\n\"*#greet:method-parameter\"\n"),
    ];
    for (option, text) in files {
        for saved in as_saved(text) {
            shop.write("file", saved);
            assert_eq!(shop.run(&format!("plan classes {option}")).stdout, expected, "{option}");
        }
        shop.write("file", b"\n# caf\xe9\n");
        shop.refuses(&format!("plan classes {option}"), &["file:2", "not UTF-8"]);
    }
}

#[test]
fn each_key_does_what_its_flag_does() {
    let shop = Shop::new();
    let plain = shop.run("plan classes").stdout;
    let pairs = [
        ("checked = ['org.**', 'Main']", "--checked org.**,Main"),
        ("exclude = 'com.acme.Cart'", "--exclude com.acme.Cart"),
        ("mode = 'global'", "--mode global"),
        ("defaults = 'strict'", "--defaults strict"),
        ("lifecycle = true", "--lifecycle"),
        ("checker = 'nullness, sign'", "--checker nullness,sign"),
        ("disable = ['field-read']", "--disable field-read"),
        ("visibility = 'public'", "--visibility public"),
        ("on-violation = 'report'", "--on-violation report"),
        ("exception = 'java.lang.AssertionError'", "--exception java.lang.AssertionError"),
        ("no-elide = true", "--no-elide"),
        ("when = 'assertions'", "--when assertions"),
        ("own = 'org.**'", "--own org.**"),
        ("scan = true", "--scan"),
    ];
    for (key, flag) in pairs {
        shop.write("keys.toml", key);
        let configured = shop.run("plan classes --config keys.toml").stdout;
        assert!(configured == shop.run(&format!("plan classes {flag}")).stdout && configured != plain, "{key}");
    }
}

#[test]
fn a_flag_overrides_its_key_and_apply_reads_none() {
    let shop = Shop::new();
    let expected = shop.run("plan classes --exclude Main --mode global").stdout;
    shop.write("nullrtc.toml", "lifecycle = true\nexclude = ['com.**']\nmode = 'global'\nquiet = true");
    let output = shop.run("plan classes --lifecycle=false --exclude Main");
    assert_eq!((&output.stdout, &*output.stderr), (&expected, ""));
    shop.write("plan.ron", expected);
    shop.write("nullrtc.toml", "not TOML");
    shop.run("apply plan.ron classes");
}

#[test]
fn paths_start_at_the_configuration() {
    let shop = Shop::new();
    std::fs::remove_file(shop.path("classes/org/lib/Base.class")).unwrap();
    shop.write("conf/libs/app.jar", shop.read("app.jar"));
    shop.write("conf/known.txt", "*Cart#rename:bridge-parameter");
    shop.write("conf/n.toml", "classpath = ['libs/*']\nsuppressions = 'known.txt'");
    let plan = shop.run("plan classes --config conf/n.toml").stdout;
    assert!(plan.contains("BridgeReturn") && !plan.contains("BridgeParameter"), "{plan}");
}

#[test]
fn users_own_annotations_count() {
    let shop = Shop::empty();
    let source = "package p; @interface Safe {} @interface Wild {} @interface Maybe {} @interface Solid {}
        @Safe class A { void a(String bound, @Maybe String free) {} @Wild void b(String wild, @Solid String solid) {} }";
    shop.write("src/p/A.java", source);
    shop.compile("src", "classes", &["-g"]);
    let names = "marked = 'p.Safe'\nunmarked = 'p.Wild'\nnullable = '@p.Maybe'\nnon-null = ['p.Solid']";
    shop.write("nullrtc.toml", format!("[annotations]\n{names}"));
    let output = shop.run("plan classes");
    assert_has(&output.stdout, &["'bound'", "'solid'"]);
    assert_has(&output.stderr, &["2 checks in 1 classes"]);
}

#[test]
fn a_mistake_is_pointed_at() {
    let shop = Shop::new();
    let mistakes = [
        ("on_violation = 'report'", "did you mean `on-violation`?"),
        ("mode = 'Globl'", "did you mean `global`?"),
        ("disable = ['field-read', 'feld-write']", "did you mean `field-write`?"),
        ("lifecycle = 'true'", "without quotes"),
        ("jobs = 0", "from 1 to"),
        ("annotations.nonnull = 'a.B'", "did you mean `non-null`?"),
        ("annotations.mode = 'global'", "move it above the first table"),
        ("targets.checked.locals = true", "did you mean `local`?"),
        ("targets.unchecked.local = true", "never reads a local"),
        ("mode = global", "quote"),
        ("quiet = false", "duplicate"),
    ];
    for (line, cause) in mistakes {
        shop.write("nullrtc.toml", format!("quiet = true\n{line}\n"));
        assert_has(&shop.refuses("instrument classes", &["nullrtc.toml:2: ", cause]).stderr, &[line, "here"]);
    }
    shop.write("nullrtc.toml", "");
    shop.write("file", "a.B#c\n'a.B.c\n");
    shop.refuses("instrument classes --suppressions file", &["file:2: ", "names no member"]);
    shop.refuses("instrument classes @file", &["file:2: ", "quote is not closed"]);
}

#[test]
fn an_entry_that_matches_nothing_is_a_warning() {
    let warnings =
        Shop::new().run("plan classes --quiet --suppress *#greet --suppress *#gone --checked com.acme").stderr;
    assert_has(&warnings, &["`*#gone` matches no check", "`com.acme` matches no class"]);
    assert_eq!(warnings.lines().count(), 2);
    assert_has(&Shop::new().run("plan classes --exclude com.typo.**").stderr, &["`com.typo.**` matches no class"]);
}
