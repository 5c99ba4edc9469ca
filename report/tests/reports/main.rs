//! Logs in, reports out. `BLESS=1` refreshes the reports in `samples`.

mod owners;
mod reading;
mod verdicts;
mod writing;

use std::{env, fs};

use nullrtc_report::{Baseline, Findings, Format, Owner, Selection, Summary};

trait Render {
    fn render_with(&self, format: Format, selection: Selection) -> String;

    /// As `nullrtc report` does without options.
    fn render(&self, format: Format) -> String {
        self.render_with(
            format,
            Selection { shown: &[Owner::Main], baseline: &Baseline::default(), sources: &Default::default() },
        )
    }
}

impl Render for Findings {
    fn render_with(&self, format: Format, selection: Selection) -> String {
        let mut report = Vec::new();
        Summary::of(self, selection).write(format, &mut report).unwrap();
        String::from_utf8(report).unwrap()
    }
}

fn findings_in(log: &str) -> Findings {
    let mut findings = Findings::default();
    findings.read_log("v.jsonl", log.as_bytes()).unwrap();
    findings
}

#[track_caller]
fn assert_golden(file: &str, actual: &str) {
    let path = format!("tests/samples/{file}");
    if env::var_os("BLESS").is_some() {
        fs::write(&path, actual).unwrap();
    }
    assert_eq!(actual, fs::read_to_string(&path).unwrap(), "{path} differs; BLESS=1 refreshes it");
}
