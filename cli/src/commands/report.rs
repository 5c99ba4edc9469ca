//! `nullrtc report`: what the logs of report mode found.

use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, WrapErr, ensure, miette};
use nullrtc_engine::shown;
use nullrtc_report::{Baseline, Owner, Selection, Summary};

use super::logs::read_logs;
use super::source_roots::SourceRoots;
use super::{Status, session};
use crate::settings::suppression_file;
use crate::{console, text_file};

const EXAMPLES: &str = "\
Examples:
  nullrtc report violations.jsonl
  nullrtc report violations.jsonl --fail-on main --write-baseline nullrtc-baseline.txt
  nullrtc report violations.jsonl --fail-on main --baseline nullrtc-baseline.txt
  nullrtc report violations.jsonl --sources src/main/java --format html -o report
  nullrtc report logs/*.jsonl --sources src/main/java --format sarif > nullrtc.sarif";

/// Summarize violation logs; exit with 1 if there are findings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Report {
    /// Logs that -Dnullrtc.log wrote
    #[arg(value_name = "FILE.jsonl", required = true)]
    logs: Vec<PathBuf>,

    #[arg(long, default_value = "text")]
    format: Format,
    /// Write to this file or, for html, this folder
    #[arg(short, long, value_name = "PATH", required_if_eq("format", "html"))]
    output: Option<PathBuf>,
    #[command(flatten)]
    sources: SourceRoots,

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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For a terminal
    Text,
    /// For a pull request or a job summary
    Markdown,
    /// SARIF 2.1.0, for code-scanning tools
    Sarif,
    /// Pages for a browser, with the source
    Html,
}

impl Report {
    pub(super) fn run(self) -> Result<Status> {
        let findings = read_logs(&self.logs)?;
        let sources = self.sources.open()?;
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
        let summary = Summary::of(&findings, Selection { shown: &shown, baseline: &baseline, sources: &sources });
        self.write(&summary)?;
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

    fn write(&self, summary: &Summary) -> Result<()> {
        let format = match (self.format, &self.output) {
            (Format::Html, Some(folder)) => {
                summary.html(|files| session::write_folder(folder, files))?;
                console::note(format_args!("the report is {}", shown(&folder.join("index.html"))));
                return Ok(());
            }
            (Format::Text | Format::Html, _) => nullrtc_report::Format::Text,
            (Format::Markdown, _) => nullrtc_report::Format::Markdown,
            (Format::Sarif, _) => nullrtc_report::Format::Sarif,
        };
        let Some(path) = &self.output else { return console::print_with(|out| summary.write(format, out)) };
        let is_that_file = |input: &PathBuf| input.canonicalize().is_ok_and(|it| path.canonicalize().ok() == Some(it));
        ensure!(!self.logs.iter().chain(&self.baseline).any(is_that_file), "-o {} would replace an input", shown(path));
        let mut text = Vec::new();
        summary.write(format, &mut text).into_diagnostic()?;
        session::write_file(path, &text)
    }
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    Ok(Baseline::parse(&shown(path), text_file::lines(&text_file::read(path)?))?)
}
