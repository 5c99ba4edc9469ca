use std::{fs, thread};

use crate::jvm::{Log, scenario};

#[test]
fn standard_error_gets_each_finding_once() {
    let expected = [
        "nullrtc[field-read]: first; at app.Scenarios.twoFindingsTwice(Scenarios.java:20)",
        "nullrtc[field-read]: second; at app.Scenarios.twoFindingsTwice(Scenarios.java:21)",
    ];
    assert_eq!(scenario(&[], "twoFindingsTwice").err, expected);
}

#[test]
fn a_line_is_escaped_utf8_whatever_the_default_charset() {
    let log = Log::named("new folder/log.jsonl");
    scenario(&[&log.option(), "-Dfile.encoding=US-ASCII"], "oddText");
    let message = r#""nullrtc[field-read]: \"\\\u000a\u0000 é 😀 \u2028 \ud800 \udc00""#;
    let start = format!(r#"{{"format":2,"kind":"field-read","message":{message},"site":{{"class":"app.Scenarios","#);
    assert!(log.text().starts_with(&start) && log.text().lines().count() == 1, "{}", log.text());
}

#[test]
fn a_million_repeats_make_one_line_in_a_small_heap() {
    let log = Log::named("log.jsonl");
    scenario(&[&log.option(), "-Xmx8m", "-XX:+UseSerialGC"], "millionRepeats");
    assert_eq!(log.entries().len(), 1);
}

#[test]
fn the_number_of_findings_is_bounded() {
    let log = Log::named("log.jsonl");
    let printed = scenario(&[&log.option()], "endlessFindings");
    assert_eq!(printed.err, ["nullrtc: warning: logged 100000 distinct violations; this JVM logs no more"]);
    assert_eq!(log.text().lines().count(), 100_001);
    assert!(log.text().ends_with("\"lost\":\"a JVM had logged 100000 distinct violations, and logged no more\"}\n"));
}

#[test]
fn threads_and_jvms_tear_no_line() {
    let log = Log::named("log.jsonl");
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| scenario(&[&log.option()], "threads"));
        }
    });
    assert_eq!(log.entries().len(), 4 * 100);
}

#[test]
fn an_interrupt_neither_closes_the_log_nor_is_lost() {
    let log = Log::named("log.jsonl");
    assert_eq!(scenario(&[&log.option()], "interrupted").out, ["interrupted: true", "done"]);
    assert_eq!(log.entries().len(), 2);
}

#[test]
fn an_open_last_line_is_ended_first() {
    let log = Log::named("log.jsonl");
    fs::write(&log.path, "{}").unwrap();
    scenario(&[&log.option()], "twoFindingsTwice");
    assert_eq!(log.entries().len(), 3);
}

#[test]
fn an_unwritable_log_gets_one_warning_and_standard_error_takes_over() {
    let log = Log::named("folder");
    fs::create_dir(&log.path).unwrap();
    let err = scenario(&[&log.option()], "twoFindingsTwice").err;
    assert_eq!(err.len(), 3, "{err:?}");
    assert!(err[0].starts_with(&format!("nullrtc: warning: cannot write {}: ", log.option())), "{err:?}");
    assert!(err[2].starts_with("nullrtc[field-read]: second"), "{err:?}");
    assert!(fs::read_to_string(log.path.with_extension("lost")).unwrap().starts_with("cannot write the log"));
}
