//! What a run could not record. It may have been a bug, so the verdict is not green.

use std::collections::BTreeSet;

use crate::finding::Owner;

/// Added to the name of a log. The JVM makes that file when it cannot write the log, and puts in a reason if it can.
pub const LOST_SUFFIX: &str = ".lost";

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Loss {
    pub(crate) why: String,
    /// Whose findings are missing, if that is known.
    pub(crate) owner: Option<Owner>,
}

pub(crate) fn of_lost_file(name: &str, text: &str) -> BTreeSet<Loss> {
    // On a full disk the file is empty, or is the list of classes under a new name.
    let reasons = Vec::from_iter(text.lines().filter(|line| !line.is_empty() && !line.starts_with('{')));
    let reasons = if reasons.is_empty() { vec!["the log could not be written"] } else { reasons };
    reasons.into_iter().map(|why| Loss { why: format!("{why}, as {name} says"), owner: None }).collect()
}
