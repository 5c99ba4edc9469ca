//! Which classes get which checks.

use std::fs;

use nullrtc_golden::Output;

use crate::site::{CHECKED, SPY, Site, UNCHECKED, assert_one_warning};

const GREET: [&str; 2] = ["driver.Greet", "shop.Greeter"];

#[test]
fn each_class_gets_the_bytes_that_instrument_writes() {
    let site = Site::new();
    // Each comes before the classes that its plan depends on.
    let classes = ["shop.Greeter$Nested", "legacy.Guest", "shop.Heir", "shop.Greeter", "shop.Named", "legacy.Base"];
    let everything = ["--mode", "global", "--defaults", "strict", "--lifecycle", "--no-elide"];
    let others = ["--checked", "legacy.*", "--exclude", "**.Nested", "--disable=array-load"];
    let narrow = ["--visibility", "public", "--exception", "java.lang.AssertionError", "--suppress", "shop.Heir#title"];
    for (options, entry) in [(&[][..], "app"), (&everything, "app.jar"), (&others, "app"), (&narrow, "app.jar")] {
        site.nullrtc(&[&["instrument", "app", "-o", "expected"], options].concat()).succeeded();
        site.lines(
            &[&site.agent(options), SPY, "-Dnullrtc.roots=app.jar", "-Dnullrtc.log=log"],
            &[entry],
            &[&["driver.Spy$Dump"], &classes[..]].concat(),
        );
        assert_eq!(site.files("seen").len(), classes.len());
        assert_ne!(site.read("seen/shop/Greeter.class"), site.read("app/shop/Greeter.class"));
        for file in site.files("seen") {
            let [seen, expected] = ["seen", "expected"].map(|folder| site.read(site.path(folder).join(&file)));
            assert!(seen == expected, "{} differs with {options:?}", file.display());
        }
    }
}

#[test]
fn a_module_descriptor_counts_on_either_path() {
    let site = Site::new();
    let agent = site.agent(&[]);
    site.compile_module("module");
    site.jar(&["cf", "module.jar", "-C", "module", "."]);
    for entry in ["module", "module.jar"] {
        assert_eq!(site.lines(&[&agent], &[entry], &GREET), [CHECKED]);
        assert_eq!(site.lines(&[&agent, "-p", entry, "--add-modules", "shop"], &[], &GREET), [CHECKED]);
    }
    // The descriptor of another jar says nothing about a class.
    site.copy_unmarked("plain");
    assert_eq!(site.lines(&[&agent], &["plain", "module.jar"], &GREET), [UNCHECKED]);

    site.write("versioned/module-info.class", site.read("module/module-info.class"));
    fs::remove_file(site.path("module/module-info.class")).unwrap();
    site.jar(&["-c", "-f", "multi.jar", "-C", "module", ".", "--release", "11", "-C", "versioned", "."]);
    assert_eq!(site.lines(&[&agent], &["multi.jar"], &GREET), [CHECKED]);
}

#[test]
fn the_package_info_beside_a_class_counts_before_any_other() {
    let site = Site::new();
    let agent = site.agent(&[]);
    site.write("src/unmarked/shop/package-info.java", "@org.jspecify.annotations.NullUnmarked package shop;");
    site.compile("src/unmarked", "unmarked", &[]);
    assert_eq!(site.lines(&[&agent], &["unmarked", "app.jar"], &GREET), [CHECKED]);
    site.copy_unmarked("plain");
    assert_eq!(site.lines(&[&agent], &["plain", "app"], &GREET), [CHECKED]);
    // A jar that shares the package is another library.
    assert_eq!(site.lines(&[&agent], &["plain", "app.jar"], &GREET), [UNCHECKED]);
}

#[test]
fn test_output_folders_are_left_alone() {
    let site = Site::new();
    let agent = site.agent(&[]);
    let folders = [
        ("my project/target/test-classes", UNCHECKED),
        ("my project/build/classes/java/test", UNCHECKED),
        ("my project/target/classes", CHECKED),
        ("my project/build/classes/java/main", CHECKED),
    ];
    for (folder, expected) in folders {
        site.copy_in(site.path("app"), folder);
        assert_eq!(site.lines(&[&agent], &[folder], &GREET), [expected], "{folder}");
    }
}

#[test]
fn platform_classes_are_left_alone_whatever_the_patterns_say() {
    let site = Site::new();
    // One class of the platform loader, and one of the JDK that the application loader defines.
    let dump = ["driver.Spy$Dump", "java.sql.Date", "com.sun.tools.javac.util.Pair"];
    let seen = |agents: &[&str]| {
        Output::of(&mut site.jvm(&nullrtc_golden::java_tool("java"), agents, &[], &dump)).succeeded();
        Vec::from_iter(site.files("seen").iter().map(|file| site.read(site.path("seen").join(file))))
    };
    assert!(seen(&[&site.agent(&["--checked", "java.**,com.**"]), SPY]) == seen(&[SPY]));
}

#[test]
fn an_instrumented_class_keeps_its_checks() {
    let site = Site::new();
    site.nullrtc(&["instrument", "app", "-o", "done"]).succeeded();
    let dump = ["driver.Spy$Dump", "shop.Greeter", "shop.Heir"];
    let is_kept = || site.read("seen/shop/Heir.class") == site.read("done/shop/Heir.class");
    site.lines(&[&site.agent(&[]), SPY], &["done"], &dump);
    assert!(is_kept());
    let output = site.run(&[&site.agent(&["--lifecycle"]), SPY], &["done"], &dump);
    assert_one_warning(&output.stderr, "shop.Greeter is already instrumented with other options");
    assert!(is_kept());
}

#[test]
fn a_damaged_class_file_gets_a_warning_and_the_program_goes_on() {
    let site = Site::new();
    site.write("app/shop/package-info.class", &site.read("app/shop/package-info.class")[..40]);
    let output = site.run(&[&site.agent(&[])], &["app"], &GREET);
    assert_one_warning(&output.stderr, "cannot read shop.package-info");
    assert_eq!(output.stdout.trim_end(), UNCHECKED);
}

#[test]
fn a_class_that_is_generated_at_run_time_is_left_alone() {
    let site = Site::new();
    let agent = site.agent(&["--checked", "shop.*"]);
    assert_eq!(site.lines(&[&agent], &["app"], &["shop.Proxied"]), ["shop.$Proxy null"]);

    // It takes both signs: no line numbers, and no file.
    site.compile("src/app", "stripped", &["-g:none", "--release", "11"]);
    assert_eq!(site.lines(&[&agent], &["stripped"], &GREET), [CHECKED]);
    assert_eq!(site.lines(&[&agent], &[], &["driver.Loaders$Fileless", "app/shop/Greeter.class"]), [CHECKED]);
    assert_eq!(site.lines(&[&agent], &[], &["driver.Loaders$Fileless", "stripped/shop/Greeter.class"]), [UNCHECKED]);
}
