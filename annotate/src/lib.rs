//! Turns the nulls that test runs saw into the `@Nullable` annotations that are missing. It writes no file.

mod marking;
mod patch;
mod proposals;

use std::path::PathBuf;
use std::time::SystemTime;

use nullrtc_report::Findings;
use nullrtc_sources::Sources;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub findings: &'a Findings,
    pub sources: &'a Sources,
    /// A source that was saved after this may no longer be what ran.
    pub time_of_run: Option<SystemTime>,
    /// Whether the packages that ran as checked code get `@NullMarked`.
    pub marks_packages: bool,
}

pub struct Outcome {
    /// Sorted by path.
    pub changes: Vec<Change>,
    /// What was left alone and why, a sentence each.
    pub passed_over: Vec<String>,
}

pub struct Change {
    pub path: PathBuf,
    /// As a patch names it.
    pub shown: String,
    /// `None` for a new file.
    old: Option<Vec<u8>>,
    pub new: Vec<u8>,
    /// One line for each annotation.
    pub evidence: Vec<String>,
}

pub fn annotate(request: Request) -> Outcome {
    let mut outcome = proposals::propose(request);
    if request.marks_packages {
        marking::mark_packages(request, &mut outcome);
    }
    outcome.changes.sort_by(|a, b| a.shown.cmp(&b.shown));
    outcome
}
