//! The logic of `nullrtc report`: merges violation logs, and writes their findings out. Opens no files.

mod baseline;
mod classes;
mod finding;
mod findings;
mod key;
mod log;
mod markdown;
mod sarif;
mod summary;
mod suppressions;
mod text;

pub use baseline::{Baseline, BaselineError};
pub use classes::{CLASSES_SUFFIX, ClassRecord};
pub use finding::Owner;
pub use findings::Findings;
pub use log::{CutOffLine, LogError};
pub use summary::{Selection, Summary};

/// How to write findings out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For a terminal
    Text,
    /// For a pull request or a job summary
    Markdown,
    /// SARIF 2.1.0, for code-scanning tools
    Sarif,
}

impl Summary<'_> {
    /// The report, with its last line break.
    pub fn write(&self, format: Format, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        match format {
            Format::Text => text::write(self, out),
            Format::Markdown => out.write_all(markdown::render(self).as_bytes()),
            Format::Sarif => sarif::write(self, out),
        }
    }
}
