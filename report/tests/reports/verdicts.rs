//! From a log of format 2 to verdicts. The log and both baselines come from `samples/program`, and never change.

use nullrtc_report::{Baseline, Findings, Format, Owner};

use crate::{Render, assert_golden, findings_in};

const LOG: &str = include_str!("../samples/format-2.jsonl");
const BASELINE_1: &str = include_str!("../samples/baseline-1.txt");
const BASELINE_2: &str = include_str!("../samples/baseline-2.txt");

fn report(findings: &Findings, format: Format, baseline: &str) -> String {
    let baseline = Baseline::parse("known.txt", baseline.lines()).unwrap();
    findings.render_with(format, &Owner::ALL, &baseline)
}

fn is_red(findings: &Findings, baseline: &str, failing: &[Owner]) -> bool {
    let baseline = Baseline::parse("known.txt", baseline.lines()).unwrap();
    !findings.passes(failing, &baseline)
}

#[test]
fn each_rule_gives_its_golden_verdict_in_any_order_of_the_lines() {
    for log in [LOG.into(), Vec::from_iter(LOG.lines().rev()).join("\n")] {
        assert_golden("format-2.txt", &report(&findings_in(&log), Format::Text, ""));
        assert_golden("format-2.md", &report(&findings_in(&log), Format::Markdown, ""));
    }
}

#[test]
fn an_echo_names_its_cause_even_if_the_line_of_that_is_lost() {
    let echoes = LOG.lines().filter(|line| line.contains(r#""broke""#) && line.contains(r#""method":"buy""#));
    let written = findings_in(&Vec::from_iter(echoes).join("\n")).baseline(&Owner::ALL).render();
    let expected = Vec::from_iter(BASELINE_2.lines().filter(|entry| entry.contains("#buy(")));
    assert_eq!((Vec::from_iter(written.lines().skip(1)), expected.len()), (expected, 2));
}

#[test]
fn a_baseline_has_one_entry_for_each_cause_and_needs_them_all() {
    let findings = findings_in(LOG);
    assert_eq!(findings.baseline(&[Owner::Main]).render(), BASELINE_2);
    assert!(!is_red(&findings, BASELINE_2, &[Owner::Main]));
    for entry in BASELINE_2.lines().skip(1) {
        assert!(is_red(&findings, &BASELINE_2.replace(entry, ""), &[Owner::Main]), "{entry}");
    }
    assert!(is_red(&findings, &BASELINE_2.replace("{home()", "{shell()"), &[Owner::Main]));
}

#[test]
fn a_baseline_of_format_1_keeps_its_build_green_and_hides_nothing_that_it_could_have_named() {
    let findings = findings_in(LOG);
    assert!(!is_red(&findings, BASELINE_1, &[Owner::Main]));
    assert!(report(&findings, Format::Text, BASELINE_1).contains("it also covers 3 findings"));
    assert!(is_red(&findings, &BASELINE_1.replace("#late", "#other"), &[Owner::Main]));
}

#[test]
fn a_log_without_descriptors_still_meets_the_entries_of_format_2() {
    let of_java_8 = findings_in(&LOG.replace(r#""code":"main","descriptor""#, r#""code":"main","unknown""#));
    assert!(!is_red(&of_java_8, BASELINE_2, &[Owner::Main]));
}

#[test]
fn a_baseline_of_a_later_format_is_refused() {
    let error = Baseline::parse("known.txt", ["# nullrtc baseline 3: more"].into_iter()).unwrap_err();
    assert_eq!(error.to_string(), "known.txt: the baseline has format 3, but this nullrtc reads format 2");
}

#[test]
fn what_was_not_recorded_is_red_for_whoever_it_may_concern() {
    let of_tests = findings_in(r#"{"format":2,"lost":"the tests' share is full","owner":"test"}"#);
    assert!(!is_red(&of_tests, "", &[Owner::Main]) && is_red(&of_tests, "", &[Owner::Test]));

    let mut on_a_full_disk = Findings::default();
    on_a_full_disk.read_losses("log.lost", "");
    assert!(is_red(&on_a_full_disk, "", &[Owner::Main]));
    assert!(
        on_a_full_disk.render(Format::Text).ends_with("not whole: the log could not be written, as log.lost says\n")
    );

    for (owner, is_of_main) in [(Owner::Main, true), (Owner::Library, false)] {
        let mut findings = Findings::default();
        let missed = nullrtc_report::ClassRecord::missed("a.B".into(), owner, "it is damaged".into());
        findings.read_classes(&missed.to_line()[..]).unwrap();
        assert_eq!(is_red(&findings, "", &[Owner::Main]), is_of_main);
    }
}
