//! `nullrtc report`: what the logs of report mode found.

use std::io::IsTerminal;
use std::path::PathBuf;

use miette::{Result, ensure, miette};
use nullrtc_engine::shown;
use nullrtc_report::{Baseline, Module, Owner, Selection, Summary};

use super::logs::read_logs;
use super::report_context::ReportContext;
use super::source_roots::SourceRoots;
use super::{Status, report_files, session};
use crate::console;
use crate::settings::suppression_file;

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
    /// Write to this file or, for html and all, this folder
    #[arg(short, long, value_name = "PATH", required_if_eq_any([("format", "html"), ("format", "all")]))]
    output: Option<PathBuf>,
    #[command(flatten)]
    sources: SourceRoots,
    #[command(flatten)]
    context: ReportContext,
    /// List every finding on a terminal too, which otherwise gets the first few
    #[arg(long)]
    full: bool,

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
    /// The verdict and the causes, for programs
    Json,
    /// A folder with html, markdown, sarif and json; the first few findings are printed
    All,
}

impl Report {
    pub(super) fn run(self) -> Result<Status> {
        let findings = read_logs(&self.logs)?;
        let sources = self.sources.open()?;
        let read = |path: &PathBuf| match self.write_baseline.as_ref() == Some(path) {
            true => report_files::read_baseline_to_replace(path),
            false => report_files::read_baseline(path, "--write-baseline"),
        };
        let baseline = self.baseline.as_ref().map(read).transpose()?.unwrap_or_default();
        let failing = if self.fail_on.is_empty() { &Owner::ALL[..] } else { &self.fail_on };
        let shown = [&[Owner::Main][..], &self.show, &self.fail_on].concat();
        let lacks_checks = self.require_checks && !findings.had_checks_in_force();
        let context = &self.context.resolve(None, self.logs.iter(), &sources)?;
        let modules = &[Module::lone(&baseline)];
        let selection = Selection { shown: &shown, failing, lacks_checks, modules, sources: &sources, context };
        let summary = Summary::of(&findings, selection);
        if let Some(path) = &self.write_suppressions {
            session::write_file(path, suppression_file::extended(path, &summary.suppressions())?.as_bytes())?;
        }
        if let Some(path) = &self.write_baseline {
            let old = if path.is_file() { report_files::read_baseline_to_replace(path)? } else { Baseline::default() };
            let modules = &[Module::lone(&old)];
            let new = Summary::of(&findings, Selection { modules, ..selection }).baseline_after(&old);
            session::write_file(path, new.render().as_bytes())?;
        }
        self.write(&summary)?;
        if lacks_checks {
            let help = "put @NullMarked on a package, or name your packages with --checked 'com.acme.**'";
            return Err(miette!(
                code = "nullrtc::report::no_checks",
                help = help,
                "no check was in force in the program's own classes"
            ));
        }
        Ok(Status::found_if(!summary.passes()))
    }

    fn write(&self, summary: &Summary) -> Result<()> {
        let is_brief = !self.full && std::io::stdout().is_terminal();
        let format = match (self.format, &self.output) {
            (Format::Html, Some(folder)) => {
                report_files::write_html(summary, folder)?;
                console::note(format_args!("the report is {}", shown(&folder.join("index.html"))));
                return Ok(());
            }
            (Format::All, Some(folder)) => {
                report_files::write_all(summary, folder)?;
                return console::print_with(|out| summary.write(nullrtc_report::Format::Brief, out));
            }
            (Format::Text, None) if is_brief => nullrtc_report::Format::Brief,
            (Format::Json, _) => nullrtc_report::Format::Json,
            (Format::Text | Format::Html | Format::All, _) => nullrtc_report::Format::Text,
            (Format::Markdown, _) => nullrtc_report::Format::Markdown,
            (Format::Sarif, _) => nullrtc_report::Format::Sarif,
        };
        let Some(path) = &self.output else { return console::print_with(|out| summary.write(format, out)) };
        let is_that_file = |input: &PathBuf| input.canonicalize().is_ok_and(|it| path.canonicalize().ok() == Some(it));
        ensure!(!self.logs.iter().chain(&self.baseline).any(is_that_file), "-o {} would replace an input", shown(path));
        report_files::write_text(summary, format, path)
    }
}
