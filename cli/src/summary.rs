//! Tells on standard error what a run did.

use nullrtc_engine::{Tally, classes_were};
use nullrtc_ir::dotted;

use crate::console::note;

const EXAMPLES: usize = 3;

pub(crate) fn print_all(tally: &Tally) {
    print_missing(tally);
    print_hint(tally);
    print_counts(tally);
}

/// Why a run that planned came up with nothing.
fn print_hint(tally: &Tally) {
    if tally.checks > 0 || tally.instrumented_already > 0 {
        return;
    }
    let why = match tally {
        Tally { classes: 0, .. } => "the input holds no class file; jars in a folder must be named one by one",
        _ if tally.untouchable == tally.classes => {
            "each class is Kotlin's, excluded, or in a package of the platform that no pattern spells out"
        }
        Tally { has_checked_code: false, .. } => {
            "no class that may be changed is under a default of the chosen checkers, such as @NullMarked"
        }
        Tally { proved: 1.., .. } => "each one was proved unable to fire",
        _ => "the checked code has no flow that needs one, or the options rule them out",
    };
    note(format_args!("no check is planned, since {why}; --checked 'com.acme.**' makes Java classes checked code"));
}

pub(crate) fn print_missing(tally: &Tally) {
    if !tally.missing.is_empty() {
        let examples = Vec::from_iter(tally.missing.iter().take(EXAMPLES).map(|name| dotted(name))).join(", ");
        let more = if tally.missing.len() > EXAMPLES { ", ..." } else { "" };
        let count = classes_were(tally.missing.len());
        note(format_args!(
            "{count} not found, so checks may be lost ({examples}{more}); --classpath says where to look"
        ));
    }
}

/// Scripts read the last line, so it keeps its plurals.
pub(crate) fn print_counts(tally: &Tally) {
    let Tally { checks, changed, classes, proved, instrumented_already, .. } = *tally;
    if instrumented_already > 0 {
        note(format_args!(
            "{} already instrumented with these options, and left alone; a new class path needs a clean build",
            classes_were(instrumented_already)
        ));
    }
    if tally.removed > 0 {
        let files = if tally.removed == 1 { "file" } else { "files" };
        note(format_args!("removed {} {files} from the output that the input no longer has", tally.removed));
    }
    let proved = if proved > 0 { format!("; {proved} more proved needless") } else { "".into() };
    note(format_args!("{checks} checks in {changed} classes, of {classes} read{proved}"));
}
