//! Class files, folders and jars, one or many, in place and with `-o`.

use crate::shop::{GREETER, Shop, assert_has, original};
use crate::zip;

#[test]
fn a_class_gets_the_same_bytes_alone_in_a_folder_and_in_a_jar() {
    let shop = Shop::new();
    shop.run("instrument classes -o out");
    shop.run("instrument app.jar -o out.jar");
    let in_folder = shop.contents("out");
    assert!(in_folder == zip::contents(&zip::open(&shop.read("out.jar")).unwrap()).into_iter().collect());
    for (class, bytes) in &in_folder {
        shop.run(&format!("instrument classes/{class} -o Alone.class"));
        assert!(shop.read("Alone.class") == *bytes, "{class}");
    }
    assert!(shop.stops_the_null(&["-cp", "out", "Main"]));
    assert!(!shop.stops_the_null(&["-cp", "classes", "Main"]));
}

#[test]
fn in_place_gives_what_an_output_gets() {
    let shop = Shop::new();
    shop.write("classes/notes/read me.txt", "kept");
    shop.run("instrument classes app.jar -o out");
    assert!(shop.read(format!("classes/{GREETER}")) == original(GREETER));
    shop.run("instrument classes app.jar");
    assert!(shop.contents("classes") == shop.contents("out/classes"));
    assert!(shop.read("app.jar") == shop.read("out/app.jar"));
    assert!(shop.read("classes/Main.class") == original("Main.class"));
    assert!(shop.read(format!("classes/{GREETER}")) != original(GREETER));
}

#[test]
fn a_file_goes_into_a_folder_that_exists_or_ends_in_a_slash() {
    let shop = Shop::new();
    shop.run("instrument app.jar -o new/");
    shop.run(&format!("instrument classes/{GREETER} -o new"));
    assert_eq!(Vec::from_iter(shop.contents("new").keys()), ["Greeter.class", "app.jar"]);
}

#[test]
fn plan_then_apply_works_beside_a_lone_class() {
    let shop = Shop::new();
    let beside = |line: &str| {
        let mut command = shop.nullrtc_command();
        nullrtc_golden::Output::of(command.current_dir(shop.path("classes/com/acme")).args(line.split(' '))).succeeded()
    };
    shop.write("classes/com/acme/plan.ron", beside("plan Greeter.class --dump ron").stdout);
    beside("apply plan.ron Greeter.class");
    assert!(shop.stops_the_null(&["-cp", "classes", "Main"]));
}

#[test]
fn apply_gives_the_bytes_of_instrument_from_each_stored_form() {
    let shop = Shop::new();
    for options in ["", "--lifecycle --defaults strict --mode global --on-violation report"] {
        shop.run(&format!("instrument classes app.jar -o direct {options}"));
        for plan in ["plan.ron", "plan.json", "plan.bin"] {
            shop.run(&format!("plan classes app.jar -o {plan} {options}"));
            shop.run(&format!("apply {plan} classes app.jar -o applied"));
            assert!(shop.contents("applied") == shop.contents("direct"), "{plan} {options}");
        }
    }
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let shop = Shop::new();
    shop.write(
        "many.jar",
        zip::build(&(0..40).flat_map(|n| crate::shop::entries_below(&format!("{n}/"))).collect::<Vec<_>>()),
    );
    let results = [1, 2, 7].map(|jobs| {
        let summary = shop.run(&format!("instrument many.jar -o out.jar --jobs {jobs}")).stderr;
        (summary, shop.read("out.jar"), shop.run(&format!("plan many.jar --jobs {jobs}")).stdout)
    });
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn the_summary_ends_in_the_counts_and_quiet_keeps_only_warnings() {
    let shop = Shop::new();
    let output = shop.run(&format!("instrument classes/{GREETER} -o G.class --no-elide"));
    assert_eq!((&*output.stdout, &*output.stderr), ("", "nullrtc: 4 checks in 1 classes, of 1 read\n"));
    let output = shop.run("instrument app.jar --quiet -cp absent.jar");
    assert_eq!(output.stderr, "nullrtc: warning: class path entry absent.jar does not exist\n");
}

#[test]
fn a_run_without_checks_says_why() {
    assert_has(&Shop::new().run("instrument classes/Main.class").stderr, &["@NullMarked", "--checked", "0 checks"]);
}

#[test]
fn a_missing_class_is_counted_until_the_class_path_has_it() {
    let shop = Shop::new();
    std::fs::remove_file(shop.path("classes/org/lib/Base.class")).unwrap();
    assert_has(&shop.run("plan classes").stderr, &["1 class was not found", "org.lib.Base"]);
    shop.write("libs/app.jar", shop.read("app.jar"));
    let output = shop.run("plan classes -cp libs/*");
    assert!(!output.stderr.contains("not found") && output.stdout.contains("BridgeReturn"), "{output:?}");
}

#[test]
fn an_output_inside_the_input_is_not_read_back() {
    let shop = Shop::new();
    let first = shop.run("instrument classes -o classes/checked").stderr;
    assert_eq!(shop.run("instrument classes -o classes/checked").stderr, first);
}

#[test]
fn the_attribute_files_of_macos_are_no_classes() {
    let shop = Shop::new();
    shop.write("classes/._Main.class", "attributes");
    shop.run("instrument classes -o out");
    assert_eq!(shop.read_text("out/._Main.class"), "attributes");
}
