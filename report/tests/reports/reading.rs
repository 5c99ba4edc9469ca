//! Which logs are read, and what is said of the others.

use nullrtc_report::{Findings, Format};

use crate::Render;

/// Users keep old logs, so this file never changes.
const SAMPLE: &str = include_str!("../samples/format-1.jsonl");
const LINE: &str = r#"{"kind":"k","message":"é 😀 \ud800 \ud83d\ude00 \"","site":{"class":"A","method":"m","file":null,"line":-2},"blame":{"class":"B","method":"n"}}"#;

/// The text report, and the warning if there is one.
const NOT_WHOLE: &str = ", but the run is not whole: a killed JVM has cut off 1 record\n";

fn read(log: impl AsRef<[u8]>) -> Result<(String, Option<String>), String> {
    let mut findings = Findings::default();
    let warning = findings.read_log("v.jsonl", log.as_ref()).map_err(|error| error.to_string())?;
    Ok((findings.render(Format::Text), warning.first().map(|warning| warning.to_string())))
}

fn with_one_cut_off() -> String {
    format!("{}{NOT_WHOLE}", read(SAMPLE).unwrap().0.trim_end())
}

#[test]
fn spelling_and_order_change_nothing() {
    let expected = read(SAMPLE).unwrap();
    for log in [
        format!("\u{feff}{SAMPLE}\u{feff}{SAMPLE}"),
        SAMPLE.replace('\n', "\r\n \r\n"),
        SAMPLE.trim_end().into(),
        SAMPLE.replace(r#""format":1,"#, ""),
        SAMPLE.replace(r#""format":1,"#, r#""format":1,"thread":{"id":[1]},"#),
        SAMPLE.replace(r#""line":null"#, r#""line":-1"#),
        SAMPLE.lines().rev().collect::<Vec<_>>().join("\n"),
    ] {
        assert_eq!(read(&log).unwrap(), expected, "{log}");
    }
}

#[test]
fn logs_merge() {
    let mut findings = Findings::default();
    for line in SAMPLE.lines() {
        findings.read_log("part.jsonl", line.as_bytes()).unwrap();
    }
    assert_eq!(findings.render(Format::Text), read(SAMPLE).unwrap().0);
}

#[test]
fn a_lone_surrogate_is_no_damage() {
    let (report, _) = read(LINE).unwrap();
    assert!(report.starts_with("é 😀 \u{fffd}\u{fffd}\u{fffd} 😀 \"\n  at    A.m\n  blame B.n\n"), "{report}");
}

#[test]
fn a_last_line_cut_at_any_byte_gets_a_warning() {
    let report = with_one_cut_off();
    let warning = "v.jsonl:8: a record is cut off, as when a JVM is killed; it is left out";
    for line in SAMPLE.lines().chain([LINE]) {
        for cut in 1..line.len() {
            let log = [SAMPLE.as_bytes(), &line.as_bytes()[..cut]].concat();
            assert_eq!(read(log), Ok((report.clone(), Some(warning.into()))), "cut at {cut} of {line}");
        }
    }
}

#[test]
fn other_damage_names_the_file_and_line() {
    let cases: [(&[u8], &str); 6] = [
        (b"{\"kind\":\"k\"}", "not a violation: missing field `message` at column 12"),
        (b"{\"kind\":7}", "not a violation: invalid type: integer `7`, expected a string at column 9"),
        (b"{\"kind\" oops", "not a violation: expected `:` at column 9"),
        (b"[", "not a violation: expected a JSON object"),
        (b"{\"kind\":\"\xff", "the line is not UTF-8"),
        (b"{\"site\":7,\"format\":3}", "the line has format 3, but this nullrtc reads format 2"),
    ];
    for (damage, reason) in cases {
        assert_eq!(read([SAMPLE.as_bytes(), damage].concat()), Err(format!("v.jsonl:8: {reason}")));
    }
}

#[test]
fn every_whole_record_behind_a_torn_one_is_read() {
    let report = with_one_cut_off();
    let torn = SAMPLE.lines().next().unwrap().as_bytes();
    for cut in 1..torn.len() {
        for between in ["", "\n", "\r\n"] {
            let (found, warning) = read([&torn[..cut], between.as_bytes(), SAMPLE.as_bytes()].concat()).unwrap();
            assert_eq!(found, report, "cut at {cut}");
            assert!(warning.unwrap().starts_with("v.jsonl:1: a record is cut off"));
        }
    }
}

#[test]
fn a_log_of_one_torn_record_is_no_clean_log() {
    assert_eq!(read(&SAMPLE[..40]).unwrap().0, format!("Failed: no findings in main code{NOT_WHOLE}"));
}
