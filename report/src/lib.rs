//! The logic of `nullrtc report`: judges the violations in logs, and writes their findings out. Opens no files.

mod audit;
mod baseline;
mod cause;
mod changes;
mod classes;
mod coverage;
mod crash;
mod entry;
mod evidence;
mod facts;
mod finding;
mod findings;
mod html;
mod json;
mod judge;
mod key;
mod log;
mod losses;
mod markdown;
mod module;
mod rank;
mod record;
mod sarif;
mod snippet;
mod summary;
mod suppressions;
mod text;
mod trail;

pub use baseline::{Baseline, BaselineError};
pub use changes::Changes;
pub use classes::{CLASSES_SUFFIX, ClassRecord};
pub use evidence::NullSeen;
pub use finding::Owner;
pub use findings::Findings;
pub use log::{CutOffLine, LogError};
pub use losses::LOST_SUFFIX;
pub use module::Module;
pub use summary::{Context, Selection, Summary};

use self::text::Length;

/// The forms that are one text. [`Summary::html`] makes a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    /// The first few findings and the verdict.
    Brief,
    /// The last lines of the text alone.
    Verdict,
    Markdown,
    Sarif,
    Json,
}

impl Summary<'_> {
    /// The report, with its last line break.
    pub fn write(&self, format: Format, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        match format {
            Format::Text => text::write(self, Length::Whole, out),
            Format::Brief => text::write(self, Length::Brief, out),
            Format::Verdict => text::write(self, Length::Verdict, out),
            Format::Json => json::write(self, out),
            Format::Markdown => out.write_all(markdown::render(self).as_bytes()),
            Format::Sarif => sarif::write(self, out),
        }
    }
}
