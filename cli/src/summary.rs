//! What a run did, told on standard error.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use nullrtc_classfile::{NEWEST_KNOWN_VERSION, java_release};
use nullrtc_ir::{ClassPlan, Name, dotted};

use crate::console::{note, warn};
use crate::store::shown;
use crate::walk::InputClass;

const EXAMPLES: usize = 3;

/// Threads add to it in any order, so it holds only counts and sorted sets.
#[derive(Default)]
pub(crate) struct Summary(Mutex<Tally>);

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) classes: usize,
    pub(crate) changed: usize,
    pub(crate) checks: usize,
    pub(crate) proved: usize,
    pub(crate) instrumented_already: usize,
    /// Classes that the policy never changes.
    pub(crate) untouchable: usize,
    pub(crate) has_checked_code: bool,
    pub(crate) missing: BTreeSet<Name>,
    /// Classes of a version that is not known yet, with that version.
    pub(crate) too_new: BTreeSet<(String, u16)>,
    pub(crate) warnings: BTreeSet<String>,
}

impl Summary {
    pub(crate) fn tally(&self) -> MutexGuard<'_, Tally> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For the commands that plan a class afresh, and cannot tell the checks in it from the code around them.
    pub(crate) fn note_if_instrumented(&self, class: &InputClass) {
        if class.file.mark().is_some() {
            let input = shown(&class.input.absolute);
            self.tally().warnings.insert(format!(
                "{input} is already instrumented; this shows what would be planned, not the checks that it holds"
            ));
        }
    }
}

impl Tally {
    pub(crate) fn count(&mut self, plan: &ClassPlan) {
        self.checks += plan.check_count();
        self.changed += usize::from(!plan.changes_nothing());
    }

    pub(crate) fn print_all(&self, quiet: bool) {
        self.print_warnings();
        if !quiet {
            self.print_missing();
            self.print_hint();
            self.print_counts();
        }
    }

    pub(crate) fn print_warnings(&self) {
        if let Some((first, version)) = self.too_new.first() {
            let (release, known) = (java_release(*version), java_release(NEWEST_KNOWN_VERSION));
            let others =
                if self.too_new.len() > 1 { format!(", as were {} more", self.too_new.len() - 1) } else { "".into() };
            warn(format_args!(
                "{first} has class file version {version} (Java {release}), which is newer than Java {known}; \
                 it was tried all the same{others}"
            ));
        }
        self.warnings.iter().for_each(warn);
    }

    /// Why a run that planned came up with nothing.
    fn print_hint(&self) {
        if self.checks > 0 || self.instrumented_already > 0 {
            return;
        }
        let why = match self {
            Self { classes: 0, .. } => "the input holds no class file; jars in a folder must be named one by one",
            _ if self.untouchable == self.classes => {
                "each class is Kotlin's, excluded, or in a package of the platform that no pattern spells out"
            }
            Self { has_checked_code: false, .. } => {
                "no class that may be changed is under a default of the chosen checkers, such as @NullMarked"
            }
            Self { proved: 1.., .. } => "each one was proved unable to fire",
            _ => "the checked code has no flow that needs one, or the options rule them out",
        };
        note(format_args!("no check is planned, since {why}; --checked 'com.acme.**' makes Java classes checked code"));
    }

    pub(crate) fn print_missing(&self) {
        if !self.missing.is_empty() {
            let examples = Vec::from_iter(self.missing.iter().take(EXAMPLES).map(|name| dotted(name))).join(", ");
            let more = if self.missing.len() > EXAMPLES { ", ..." } else { "" };
            let count = classes_were(self.missing.len());
            note(format_args!(
                "{count} not found, so checks may be lost ({examples}{more}); --classpath says where to look"
            ));
        }
    }

    /// Scripts read the last line, so it keeps its plurals.
    pub(crate) fn print_counts(&self) {
        let Self { checks, changed, classes, proved, instrumented_already, .. } = *self;
        if instrumented_already > 0 {
            note(format_args!(
                "{} already instrumented with these options, and left alone; a new class path needs a clean build",
                classes_were(instrumented_already)
            ));
        }
        let proved = if proved > 0 { format!("; {proved} more proved needless") } else { "".into() };
        note(format_args!("{checks} checks in {changed} classes, of {classes} read{proved}"));
    }
}

pub(crate) fn classes_were(count: usize) -> String {
    if count == 1 { "1 class was".into() } else { format!("{count} classes were") }
}
