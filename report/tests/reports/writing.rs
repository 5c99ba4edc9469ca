//! What is written for a log.

use nullrtc_report::{Findings, Format, Owner};
use serde_json::{Value, json};

use crate::{Render, assert_golden, findings_in};

fn finding_at(class: &str, method: &str, file: &str) -> Findings {
    let frame = json!({ "class": class, "method": method, "file": file, "line": 0 });
    findings_in(&json!({ "kind": "field-read", "message": method, "site": frame, "blame": frame }).to_string())
}

#[test]
fn the_sample_gives_its_golden_files() {
    let findings = findings_in(include_str!("../samples/format-1.jsonl"));
    for (extension, actual) in [
        ("txt", findings.render(Format::Text)),
        ("md", findings.render(Format::Markdown)),
        ("sarif", normalized_sarif(&findings)),
        ("suppressions", findings.suppressions(&Owner::ALL)),
    ] {
        assert_golden(&format!("format-1.{extension}"), &actual);
    }
}

/// The order of keys depends on which features other crates ask of `serde_json`.
fn normalized_sarif(findings: &Findings) -> String {
    let mut sarif = sarif(findings);
    sarif.sort_all_objects();
    sarif["runs"][0]["tool"]["driver"]["version"] = "VERSION".into();
    format!("{sarif:#}\n")
}

fn sarif(findings: &Findings) -> Value {
    serde_json::from_str(&findings.render(Format::Sarif)).unwrap()
}

#[test]
fn no_findings_is_still_a_report() {
    let findings = findings_in("");
    assert_eq!(findings.render(Format::Text), "Passed: no findings in main code\n");
    assert_eq!(findings.render(Format::Markdown), "## nullrtc · Passed: no findings in main code\n");
    assert_eq!(sarif(&findings)["runs"][0]["results"], json!([]));
    assert_eq!(findings.suppressions(&Owner::ALL), "");
}

#[test]
fn a_suppression_is_one_line_that_outlives_renumbering() {
    for (method, member) in [
        ("lambda$foo$3", "lambda$foo$*"),
        ("lambda$3", "lambda$3"),
        ("lambda$foo$bar", "lambda$foo$bar"),
        ("<clinit>", "<clinit>"),
        ("fixes bug #7\n", "fixes bug *7*"),
    ] {
        assert_eq!(
            finding_at("a.B$C", method, "B.java").suppressions(&Owner::ALL),
            format!("a.B$C#{member}:field-read\n")
        );
    }
}

#[test]
fn odd_names_stay_text() {
    let findings = finding_at("é.A|B", "<b>{0}\u{1b}[2J", "My File.kt");
    assert!(findings.render(Format::Text).starts_with("<b>{0}\u{fffd}[2J\n"));

    let markdown = findings.render(Format::Markdown);
    assert!(markdown.contains(r"- &lt;b&gt;{0} \[2J") && markdown.contains("`é.A|B."), "{markdown}");

    let result = &sarif(&findings)["runs"][0]["results"][0];
    assert_eq!(result["message"]["text"], "<b>{{0}}\u{1b}[2J");
    let artifact = json!({ "uri": "%C3%A9/My%20File.kt", "uriBaseId": "SRCROOT" });
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({ "artifactLocation": artifact, "region": { "startLine": 1 } })
    );
}
