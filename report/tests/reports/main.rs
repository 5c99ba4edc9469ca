//! Logs in, reports out. `BLESS=1` refreshes the reports in `samples`.

mod owners;
mod reading;
mod verdicts;
mod writing;

use std::{env, fs};

use nullrtc_report::{Baseline, Findings, Format, Module, Owner, Selection, Summary};

trait Render {
    /// The findings of `owners` are shown, and count.
    fn summarize<T>(&self, owners: &[Owner], baseline: &Baseline, then: impl FnOnce(&Summary) -> T) -> T;

    fn render_with(&self, format: Format, owners: &[Owner], baseline: &Baseline) -> String {
        self.summarize(owners, baseline, |summary| written(summary, format))
    }

    fn render(&self, format: Format) -> String {
        self.render_with(format, &[Owner::Main], &Baseline::default())
    }

    fn passes(&self, owners: &[Owner], baseline: &Baseline) -> bool {
        self.summarize(owners, baseline, |summary| summary.passes())
    }

    fn suppressions(&self, owners: &[Owner]) -> String {
        self.summarize(owners, &Baseline::default(), |summary| summary.suppressions())
    }

    fn baseline(&self, owners: &[Owner]) -> Baseline {
        let old = Baseline::default();
        self.summarize(owners, &old, |summary| summary.baseline_after(&old))
    }
}

impl Render for Findings {
    fn summarize<T>(&self, owners: &[Owner], baseline: &Baseline, then: impl FnOnce(&Summary) -> T) -> T {
        in_modules(self, owners, &[Module::lone(baseline)], then)
    }
}

fn in_modules<T>(findings: &Findings, owners: &[Owner], modules: &[Module], then: impl FnOnce(&Summary) -> T) -> T {
    let (sources, context) = &Default::default();
    then(&Summary::of(
        findings,
        Selection { shown: owners, failing: owners, lacks_checks: false, modules, sources, context },
    ))
}

fn written(summary: &Summary, format: Format) -> String {
    let mut report = Vec::new();
    summary.write(format, &mut report).unwrap();
    String::from_utf8(report).unwrap()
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
