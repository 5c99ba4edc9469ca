//! Runs a job of the engine at the terminal.

use std::path::Path;

use miette::Result;
use nullrtc_engine::{Session, Summary, Tally};

use crate::console::{self, Progress};
use crate::interrupt;
use crate::settings::{GeneralArgs, Settings};

/// Shows progress and warnings. `summarize` tells the rest, unless the job fails or the user asked for quiet.
pub(super) fn run<T>(
    settings: &Settings,
    summarize: fn(&Tally),
    job: impl FnOnce(&Session) -> nullrtc_engine::Result<T>,
) -> Result<T> {
    let (summary, progress) = (Summary::default(), Progress::new(settings.quiet));
    let outcome = job(&Session {
        class_path: &settings.class_path,
        contracts: &settings.planning.contracts,
        threads: settings.jobs,
        observer: &progress,
        summary: &summary,
    });
    drop(progress);
    let tally = summary.tally();
    // The first line of a failure is its error, since a build tool may show no more.
    let result = outcome?;
    tally.warnings.iter().for_each(console::warn);
    if !settings.quiet {
        summarize(&tally);
    }
    Ok(result)
}

pub(super) fn write_file(path: &Path, contents: &[u8]) -> Result<()> {
    interrupt::hold_back();
    Ok(nullrtc_engine::write_file(path, contents, &Progress::new(true))?)
}

pub(super) fn write_folder(folder: &Path, files: impl Iterator<Item = (String, Vec<u8>)>) -> Result<()> {
    interrupt::hold_back();
    run(&GeneralArgs::default().resolve(), |_| {}, |session| session.write_folder(folder, files))
}
