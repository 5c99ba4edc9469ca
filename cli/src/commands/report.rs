//! `nullrtc report`: what the logs of report mode found.

use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use miette::{Result, WrapErr, miette};
use nullrtc_engine::{Error, shown};
use nullrtc_report::{Baseline, CLASSES_SUFFIX, Findings, Format, Owner, Selection, Summary};

use super::{Status, session};
use crate::settings::suppression_file;
use crate::{console, text_file};

const EXAMPLES: &str = "\
Examples:
  nullrtc report violations.jsonl
  nullrtc report violations.jsonl --fail-on main --write-baseline nullrtc-baseline.txt
  nullrtc report violations.jsonl --fail-on main --baseline nullrtc-baseline.txt
  nullrtc report logs/*.jsonl --format sarif > nullrtc.sarif";

/// Summarize violation logs; exit with 1 if there are findings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Report {
    /// Logs that -Dnullrtc.log wrote
    #[arg(value_name = "FILE.jsonl", required = true)]
    logs: Vec<PathBuf>,

    #[arg(long, default_value = "text")]
    format: Format,

    /// List the findings of these owners too, beside those of main
    #[arg(long, value_name = "OWNER", value_delimiter = ',')]
    show: Vec<Owner>,

    /// Only the findings of these owners give exit status 1, and go into the files below [default: all]
    #[arg(long, value_name = "OWNER", value_delimiter = ',')]
    fail_on: Vec<Owner>,

    /// The findings in this file are known, and do not count
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Write the findings to a file for --baseline, in place of what it holds
    #[arg(long, value_name = "FILE")]
    write_baseline: Option<PathBuf>,

    /// Set the checks that fired aside in a file for --suppressions; entries that it holds are kept
    #[arg(long, value_name = "FILE")]
    write_suppressions: Option<PathBuf>,

    /// Fail unless the agent put checks into a class of the program's own
    #[arg(long)]
    require_checks: bool,
}

impl Report {
    pub(super) fn run(self) -> Result<Status> {
        let findings = read_logs(&self.logs)?;
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?.unwrap_or_default();
        let failing = if self.fail_on.is_empty() { &Owner::ALL[..] } else { &self.fail_on };
        if let Some(path) = &self.write_suppressions {
            session::write_file(path, suppression_file::extended(path, &findings.suppressions(failing))?.as_bytes())?;
        }
        if let Some(path) = &self.write_baseline {
            if path.is_file() {
                read_baseline(path).wrap_err("the file for --write-baseline exists, and holds something else")?;
            }
            session::write_file(path, findings.baseline(failing).render().as_bytes())?;
        }
        let shown = [&[Owner::Main][..], &self.show, &self.fail_on].concat();
        let summary = Summary::of(&findings, Selection { shown: &shown, baseline: &baseline });
        console::print_with(|out| summary.write(self.format, out))?;
        if self.require_checks && !findings.had_checks_in_force() {
            let help = "put @NullMarked on a package, or name your packages with --checked 'com.acme.**'";
            return Err(miette!(
                code = "nullrtc::report::no_checks",
                help = help,
                "no check was in force in the program's own classes"
            ));
        }
        Ok(Status::found_if(summary.has_new_findings(failing)))
    }
}

/// Each with the list of classes that the agent keeps beside it.
pub(super) fn read_logs(logs: &[PathBuf]) -> Result<Findings> {
    let mut findings = Findings::default();
    // A wildcard may have picked up those lists too.
    for path in logs.iter().filter(|path| logs.len() == 1 || !path.to_string_lossy().ends_with(CLASSES_SUFFIX)) {
        findings.read_log(&shown(path), BufReader::new(open(path)?))?.into_iter().for_each(console::warn);
        let mut beside = path.clone().into_os_string();
        beside.push(CLASSES_SUFFIX);
        if let Ok(classes) = File::open(&beside) {
            findings.read_classes(BufReader::new(classes)).map_err(Error::reading(beside.as_ref()))?;
        }
    }
    Ok(findings)
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    Ok(Baseline::parse(&shown(path), text_file::lines(&text_file::read(path)?))?)
}

fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            let help = "without the agent, a run without violations writes no log; start from an empty file to tell that from a wrong path";
            miette!(help = help, "cannot read {}: {error}", shown(path))
        }
        _ => Error::reading(path)(error).into(),
    })
}
