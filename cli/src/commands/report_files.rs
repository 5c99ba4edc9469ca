//! The files that `report` and the build plugins both read and write.

use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr, miette};
use nullrtc_engine::shown;
use nullrtc_report::{Baseline, BaselineError, Format, Summary};

use super::session;
use crate::text_file;

const FILES: [(&str, Format); 3] =
    [("nullrtc.md", Format::Markdown), ("nullrtc.sarif", Format::Sarif), ("result.json", Format::Json)];

/// `rewritten_by` is the command or option that writes the file anew.
pub(super) fn read_baseline(path: &Path, rewritten_by: &str) -> Result<Baseline> {
    Baseline::parse(&shown(path), text_file::lines(&text_file::read(path)?)).map_err(|error| match error {
        BaselineError::Conflict { .. } => {
            miette!(help = format!("resolve it, or write the file anew with {rewritten_by}"), "{error}")
        }
        _ => error.into(),
    })
}

/// Of a merge conflict it takes both sides.
pub(super) fn read_baseline_to_replace(path: &Path) -> Result<Baseline> {
    let text = text_file::read(path)?;
    let lines = text_file::lines(&text).map(|line| if Baseline::is_conflict_marker(line) { "" } else { line });
    Baseline::parse(&shown(path), lines).wrap_err("the file for the baseline exists, and holds something else")
}

pub(super) fn write_html(summary: &Summary, folder: &Path) -> Result<()> {
    summary.html(|files| session::write_folder(folder, files))
}

pub(super) fn write_text(summary: &Summary, format: Format, path: &Path) -> Result<()> {
    let mut text = Vec::new();
    summary.write(format, &mut text).into_diagnostic()?;
    session::write_file(path, &text)
}

pub(super) fn write_all(summary: &Summary, folder: &Path) -> Result<()> {
    write_html(summary, &folder.join("html"))?;
    FILES.into_iter().try_for_each(|(name, format)| write_text(summary, format, &folder.join(name)))
}
