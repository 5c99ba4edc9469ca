//! Turns the nulls that test runs saw into the `@Nullable` annotations that are missing. It writes no file.

mod draft;
mod marking;
mod patch;
mod proposals;

use std::path::PathBuf;
use std::time::SystemTime;

use nullrtc_report::Findings;
use nullrtc_sources::{Annotator, Sources};

use crate::draft::Draft;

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
    pub annotations: usize,
    /// How many declarations stay non-null, since each null in them was one with which a test broke a promise.
    pub kept_promises: usize,
    /// What was left alone and why, a sentence each.
    pub passed_over: Vec<String>,
}

pub struct Change {
    pub path: PathBuf,
    /// `None` for a new file.
    old: Option<Vec<u8>>,
    pub new: Vec<u8>,
    /// One line for each annotation or directive.
    pub evidence: Vec<String>,
}

pub fn annotate(request: Request) -> Outcome {
    let (annotator, mut draft) = (Annotator::new(request.sources), Draft::new(request.sources));
    proposals::propose(request, &annotator, &mut draft);
    if request.marks_packages {
        marking::mark_packages(request, &annotator, &mut draft);
    }
    draft.finish()
}
