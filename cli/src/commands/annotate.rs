//! `nullrtc annotate`: the `@Nullable` annotations that the test runs showed to be missing.

mod patch_paths;

use std::fs::File;
use std::path::PathBuf;

use miette::{Result, miette};
use nullrtc_annotate::{Change, Request, annotate};
use nullrtc_engine::shown;

use self::patch_paths::PatchPaths;
use super::Status;
use super::logs::read_logs;
use super::source_roots::SourceRoots;
use crate::{console, interrupt};

const EXAMPLES: &str = "\
Example:
  java $(nullrtc agent --learn --checked 'com.acme.**') -Dnullrtc.log=learnt.jsonl ...
  nullrtc annotate learnt.jsonl --sources src/main/java > nullable.patch
  git apply nullable.patch";

/// Print a patch that adds @Nullable where the runs saw null
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("sources", |it| it.required(true)))]
pub(crate) struct Annotate {
    /// Logs of runs under `nullrtc agent --learn`
    #[arg(value_name = "FILE.jsonl", required = true)]
    logs: Vec<PathBuf>,
    #[command(flatten)]
    sources: SourceRoots,
    /// Change the files, and print only the evidence
    #[arg(long)]
    write: bool,
    /// Also put @NullMarked on the packages that ran as checked code
    #[arg(long)]
    mark: bool,
}

impl Annotate {
    pub(super) fn run(self) -> Result<Status> {
        let (findings, sources) = (read_logs(&self.logs)?, self.sources.open()?);
        let logs = self.logs.iter().filter_map(|log| log.metadata().ok()).filter(|log| log.is_file() && log.len() > 0);
        let time_of_run = logs.filter_map(|log| log.modified().ok()).min();
        let outcome =
            annotate(Request { findings: &findings, sources: &sources, time_of_run, marks_packages: self.mark });
        outcome.passed_over.iter().for_each(console::warn);
        if self.write { write(&outcome.changes) } else { print_patch(&outcome.changes) }?;
        if let kept @ 1.. = outcome.kept_promises {
            let declarations = if kept == 1 { "declaration stays" } else { "declarations stay" };
            console::note(format_args!(
                "{kept} {declarations} non-null: only a test that broke a promise put null there"
            ));
        }
        let count = outcome.annotations;
        let (files, verb) = (outcome.changes.len(), if self.write { "added" } else { "proposed" });
        match count {
            0 if !findings.had_checks_in_force() => console::note(
                "nothing to add: no check was in force; run the tests under `nullrtc agent --learn --checked PATTERN`",
            ),
            0 => console::note("nothing to add"),
            1 => console::note(format_args!("1 annotation {verb}")),
            _ => console::note(format_args!(
                "{count} annotations {verb}, in {files} {}",
                if files == 1 { "file" } else { "files" }
            )),
        }
        Ok(Status::Done)
    }
}

fn write(changes: &[Change]) -> Result<()> {
    // Files are replaced by renaming, which only asks whether their folder may be written.
    for Change { path, .. } in changes.iter().filter(|it| it.path.exists()) {
        File::options().write(true).open(path).map_err(|error| {
            let help = "make it writable, or leave out --write to get a patch";
            miette!(help = help, "cannot write {}, so no file was changed: {error}", shown(path))
        })?;
    }
    interrupt::hold_back();
    nullrtc_engine::write_files(changes.iter().map(|it| (&*it.path, &*it.new)))?;
    console::print_with(|out| changes.iter().try_for_each(|it| it.write_evidence(out)))
}

fn print_patch(changes: &[Change]) -> Result<()> {
    let PatchPaths { names, apply_in } = PatchPaths::of(changes.iter().map(|it| &*it.path))?;
    console::print_with(|out| changes.iter().zip(&names).try_for_each(|(it, name)| it.write_patch(name, out)))?;
    if let Some(folder) = apply_in.filter(|_| !changes.is_empty()) {
        console::note(format_args!("apply the patch in {}", folder.display()));
    }
    Ok(())
}
