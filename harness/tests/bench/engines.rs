//! What a processor sees under each engine, and what becomes of the times.

use std::collections::HashSet;

use nullrtc_harness::{HarnessError, Outcome};

use crate::support::{Lab, ONCE_EACH, TINY, explained, fixture, quoted, samples};

/// Gives the lab, so that each engine's test can go on to what is special about it.
fn assert_variants_are_ordered_and_isolated(engine: &str, protocol: &str, order: &str) -> Lab {
    let lab = Lab::new();
    let report = lab.run(&format!(
        "{} --engine {engine} --protocol {protocol} --runs 2 --release 11 \
         --baseline-flags '-Dprivate=a b=\"c\" *' --update-flags '-Anote=x y=z' -Aact=warn",
        lab.witnessed()
    ));
    let by_variant = |a, b| order.chars().map(|variant| if variant == 'A' { a } else { b }).collect::<Vec<&str>>();
    assert_eq!(lab.logged("live").concat(), order);
    assert_eq!(lab.logged("frozen").concat(), order);
    assert_eq!(lab.logged("private"), by_variant("a b=\"c\" *", "null"));
    assert_eq!(lab.logged("note"), by_variant("null", "x y=z"));
    for (key, value) in [("litter", "null"), ("source", "RELEASE_11"), ("internals", "true")] {
        assert_eq!(lab.logged(key), by_variant(value, value), "{key}");
    }

    for variant in ["baseline", "update"] {
        assert_eq!(samples(&report, variant).len(), 2);
        assert!(report[variant]["memory"]["peak_heap_bytes"].as_u64().unwrap() > 1 << 20);
    }
    assert_eq!([&report["baseline"]["warning_count"], &report["update"]["warning_count"]], [0, 1]);
    assert_eq!(report["diagnostics_match"], false);
    let page = lab.result("report.md");
    assert!(page.lines().nth(2).unwrap().contains("the diagnostics differ"), "{page}");
    assert!(page.contains("### Only in B\n\n````text\nwarning: a ``` <b>|warning\n````"), "{page}");
    lab
}

fn jvm_count(lab: &Lab) -> usize {
    lab.logged("pid").into_iter().collect::<HashSet<_>>().len()
}

#[test]
fn inproc_keeps_each_variants_processor_warm_in_one_jvm() {
    let lab = assert_variants_are_ordered_and_isolated("inproc", "CROSS", "ABABBAABBA");
    assert_eq!(lab.logged("compilations").concat(), "1122334455");
    assert_eq!(jvm_count(&lab), 1);

    lab.reproduce("baseline");
    lab.reproduce("update");
    assert_eq!(lab.logged("private")[10..], ["a b=\"c\" *", "null"]);
    assert_eq!(lab.logged("note")[10..], ["null", "x y=z"]);
}

#[test]
fn inproc_does_not_let_a_warm_javac_up_for_b() {
    let lab = assert_variants_are_ordered_and_isolated("inproc", "single", "ABAABB");
    assert_eq!(lab.logged("compilations").concat(), "112323");
    assert_eq!(jvm_count(&lab), 2);
}

#[test]
fn inproc_gives_a_variant_with_jvm_flags_its_own_jvm() {
    let lab = Lab::new();
    lab.run(&format!("{} -J-Xmx100m --runs 1 --warmup 2", lab.witnessed()));
    assert_eq!(lab.logged("live").concat(), "ABABABBA");
    assert_eq!(lab.logged("small_heap"), lab.logged("live").iter().map(|v| (v == "B").to_string()).collect::<Vec<_>>());
}

#[test]
fn external_starts_a_javac_for_each_compilation() {
    let lab = assert_variants_are_ordered_and_isolated("external", "SINGLE", "ABAABB");
    assert_eq!(jvm_count(&lab), 6);
}

#[test]
fn jtreg_passes_the_release_on() {
    let lab = assert_variants_are_ordered_and_isolated("jtreg", "SINGLE", "ABAABB");
    assert_eq!(lab.logged("release"), ["11"; 6]);
}

#[test]
fn a_users_jtreg_test_reports_its_own_time() {
    let lab = Lab::new();
    let test = format!("--jtreg-test {} {ONCE_EACH}", quoted(fixture("OwnTest.java")));
    let report = lab.run(&format!("{} -Dclaim=150.5 -Aact=warn --baseline-flags -Dclaim=100 {test}", lab.witnessed()));
    assert_eq!([samples(&report, "baseline"), samples(&report, "update")], [[100.0], [150.5]]);
    assert_eq!(report["delta_percent"], 50.5);
    assert_eq!([&report["baseline"]["warning_count"], &report["update"]["warning_count"]], [0, 1]);
    assert_eq!(lab.logged("live"), ["A", "B"]);

    assert!(matches!(lab.try_run(&format!("{TINY} {test}")), Err(HarnessError::NoTimeReported { .. })));
}

/// The test claims its times, so no clock decides.
#[test]
fn a_slowdown_past_the_limit_is_found() {
    let lab = Lab::new();
    let test = format!("--jtreg-test {} --runs 2 --warmup 0 --fail-if-slower 10", quoted(fixture("OwnTest.java")));
    let line = format!("{} -Dclaim=150 --baseline-flags -Dclaim=100 {test}", lab.witnessed());
    assert_eq!(lab.try_run(&line).unwrap_or_else(|error| panic!("{}", explained(&error))), Outcome::Slower);
    assert_eq!([&lab.report()["verdict"], &lab.report()["delta_ms"]], [&serde_json::json!("slower"), &50.0.into()]);
    assert_eq!(lab.result("samples.svg").matches("<circle").count(), 4 + 1, "A's runs and its legend");
}

#[test]
fn a_slowdown_within_the_limit_passes() {
    let lab = Lab::new();
    let report = lab.run(&format!("{} --runs 2 --fail-if-slower 1000000", lab.witnessed()));
    assert!(report["interval_percent"]["low"].is_number());
}
