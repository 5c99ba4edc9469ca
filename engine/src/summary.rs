//! What a run did, and what the user should know of it.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use nullrtc_classfile::{NEWEST_KNOWN_VERSION, java_release};
use nullrtc_ir::{ClassPlan, Name};
use nullrtc_passes::UnusedOption;
use thiserror::Error;

/// Threads add to it in any order, so it holds only counts and sorted sets.
#[derive(Default)]
pub struct Summary(Mutex<Tally>);

#[derive(Default)]
pub struct Tally {
    pub classes: usize,
    pub changed: usize,
    pub checks: usize,
    pub proved: usize,
    pub instrumented_already: usize,
    /// Classes that the policy never changes.
    pub untouchable: usize,
    pub has_checked_code: bool,
    /// Files of an earlier run that this one removed.
    pub removed: usize,
    pub missing: BTreeSet<Name>,
    pub warnings: BTreeSet<Warning>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Error)]
pub enum Warning {
    #[error("class path entry {entry} {why}")]
    ClassPathEntry { entry: String, why: &'static str },
    #[error("--contracts {0} holds no .eea file")]
    NoContracts(String),
    #[error("{file}:{line}: this entry is skipped, since {why}")]
    BadContract { file: String, line: usize, why: &'static str },
    #[error("{0} is a link that leads nowhere, and is passed over")]
    DanglingLink(String),
    #[error("the JDK is not read: make sure that {0} exists, and can be made from a String")]
    ExceptionInJdk(String),
    #[error("--exception {0} is not on the class path; it must be there at run time")]
    ExceptionMissing(String),
    #[error(
        "{first} has class file version {version} (Java {}), which is newer than Java {}; it was tried all the same{}",
        java_release(*version),
        java_release(NEWEST_KNOWN_VERSION),
        if *others > 0 { format!(", as were {others} more") } else { String::new() }
    )]
    NewerJava { first: String, version: u16, others: usize },
    #[error("{class}.{method}: {why}")]
    Shortfall { class: String, method: Name, why: String },
    #[error(
        "module {0} must reach the run-time library: on the module path by `nullrtc runtime --required-by`, on the class path by --add-reads {0}=ALL-UNNAMED"
    )]
    ModuleNeedsLibrary(Name),
    #[error("{0} is already instrumented; this shows what would be planned, not the checks that it holds")]
    PlannedAgain(String),
    #[error("the plan lists no check for instrumented classes; plan the compiler's output")]
    LeftOutOfPlan,
    #[error(transparent)]
    Unused(UnusedOption),
    #[error("{} left in {folder} from before and not in the input, such as {first}", classes_were(*count))]
    Leftovers { count: usize, folder: String, first: String },
    #[error("cannot keep the list of written files in {file}, so the next run will not remove stale ones: {why}")]
    NoRecord { file: String, why: String },
    #[error("{} planned and found in no input, such as {first}", classes_were(*count))]
    AbsentFromInputs { count: usize, first: Name },
    #[error("{} not in the plan {plan} and got no checks, such as {first}", classes_were(*count))]
    AbsentFromPlan { count: usize, plan: String, first: Name },
}

impl Summary {
    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn warn(&self, warning: Warning) {
        self.tally().warnings.insert(warning);
    }
}

impl Tally {
    pub(crate) fn count(&mut self, plan: &ClassPlan) {
        self.checks += plan.check_count();
        self.changed += usize::from(!plan.changes_nothing());
    }

    /// One warning stands for all such classes, and names the first in the alphabet.
    pub(crate) fn note_newer_java(&mut self, class: String, version: u16) {
        let earlier = self.warnings.extract_if(.., |it| matches!(it, Warning::NewerJava { .. })).next();
        let ((first, version), others) = match earlier {
            Some(Warning::NewerJava { first, version: its, others }) => {
                ((first, its).min((class, version)), others + 1)
            }
            _ => ((class, version), 0),
        };
        self.warnings.insert(Warning::NewerJava { first, version, others });
    }
}

pub fn classes_were(count: usize) -> String {
    if count == 1 { "1 class was".into() } else { format!("{count} classes were") }
}
