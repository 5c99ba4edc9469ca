//! What users stored with an earlier version still opens whole. See `golden/samples/README.md`.

use nullrtc_golden::{class_path, repository};
use nullrtc_ir::{FlowKind, Plan};
use nullrtc_plan_dumps::{Format, read_plan, write_plan};

use crate::shop::{Shop, assert_has};

fn version_1() -> Shop {
    let shop = Shop::empty();
    shop.copy_in(repository().join("golden/samples/v1"), "");
    shop
}

#[track_caller]
fn assert_throws_as_before(shop: &Shop, arguments: &[&str]) {
    assert_eq!(shop.java(&[arguments, &["Sample"]].concat()).succeeded().stdout, shop.read_text("thrown.txt"));
}

fn stored_plan(shop: &Shop, file: &str) -> Plan {
    read_plan(file, shop.read(file)).unwrap().plan
}

/// The binary form is positional, so only a sample with every kind shows that none has moved.
#[test]
fn each_form_of_plan_reads_back_word_for_word() {
    let shop = version_1();
    // Which texts a plan holds, and in what order, whatever lies between them.
    let words = |text: &str| {
        let body = text.split_once("format").unwrap().1.replace(", report_to: None", "");
        body.split(|c: char| c.is_whitespace() || c == ',').collect::<String>()
    };
    let text = shop.read_text("plan.ron");
    for file in ["plan.ron", "plan.json", "plan.bin"] {
        let written = String::from_utf8(write_plan(&stored_plan(&shop, file), Format::Ron)).unwrap();
        assert_eq!(words(&written), words(&text), "{file}");
    }
    for kind in FlowKind::ALL.into_iter().take_while(|&kind| kind != FlowKind::TypeArgumentRead) {
        assert_has(&text, &[format!("{kind:?}").trim_start_matches("Constructor")]);
    }
}

#[test]
fn each_form_of_plan_applies() {
    let shop = version_1();
    let text = shop.read_text("plan.ron");
    let summary =
        format!(" {} checks in 2 classes", text.matches("Check(").count() + text.matches("verify: true").count());
    for form in ["ron", "json", "bin"] {
        assert_has(&shop.run(&format!("apply plan.{form} classes -o {form}")).stderr, &[&summary]);
        assert!(shop.contents(form) == shop.contents("ron"));
    }
    assert_throws_as_before(&shop, &["-cp", "ron"]);
}

/// A plan holds a digest of all its options.
#[test]
fn every_key_of_the_configuration_means_what_it_did() {
    let shop = version_1();
    for (config, plan) in [("nullrtc.toml", "plan.bin"), ("every-key.toml", "every-key.bin")] {
        shop.run(&format!("plan classes --config {config} -o today.bin"));
        let (today, stored) = (stored_plan(&shop, "today.bin"), stored_plan(&shop, plan));
        assert_eq!(today.options, stored.options, "{config}");
        assert!(today.recipes.keys().eq(stored.recipes.keys()), "{config}");
    }
}

#[test]
fn instrumented_classes_are_recognized_by_their_options() {
    let shop = version_1();
    for (mode, other) in [("throw", "report"), ("report", "throw")] {
        let before = shop.contents(mode);
        let again = shop.run(&format!("instrument {mode} --on-violation {mode}")).stderr;
        assert_has(&again, &["2 classes were already instrumented", "0 checks"]);
        assert!(shop.contents(mode) == before);
        shop.refuses(&format!("instrument {mode} --on-violation {other}"), &["other options"]);
    }
}

#[test]
fn classes_that_throw_still_run() {
    assert_throws_as_before(&version_1(), &["-cp", "throw"]);
}

/// It names entry points that took no site key.
#[test]
fn a_plan_for_report_mode_applies_and_runs_with_the_library_of_today() {
    let shop = version_1();
    let today = r#"class: "java/util/Objects", name: "requireNonNull", descriptor: "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;""#;
    let then =
        r#"class: "nullrtc/runtime/Checks", name: "nonNull", descriptor: "(Ljava/lang/Object;Ljava/lang/String;)V""#;
    let text = shop.read_text("plan.ron");
    assert_has(&text, &[today]);
    shop.write("report.ron", text.replace(today, then));
    shop.run("apply report.ron classes -o applied");
    shop.run("runtime -o runtime.jar");
    assert_throws_as_before(&shop, &["-Dnullrtc.handler=throw", "-cp", &class_path(&["applied", "runtime.jar"])]);
}

#[test]
fn every_line_of_the_log_is_reported() {
    let shop = version_1();
    let output = shop.try_run("report violations.jsonl --write-suppressions today.txt").exited_with(1);
    assert_eq!(output.stderr, "");
    for line in shop.read_text("violations.jsonl").lines() {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_has(&output.stdout, &[entry["message"].as_str().unwrap().split_once("]: ").unwrap().1]);
    }
    assert_eq!(shop.read_text("today.txt").lines().count(), shop.read_text("suppressions.txt").lines().count());
}

#[test]
fn the_suppressions_silence_every_violation_that_was_checked_then() {
    let shop = version_1();
    let summary =
        shop.run("instrument classes --suppressions suppressions.txt --suppress Sample#later:override-return").stderr;
    assert!(!summary.contains("warning"), "{summary}");
    assert_eq!(shop.java(&["-cp", "classes", "Sample"]).succeeded().stdout, "");
}
