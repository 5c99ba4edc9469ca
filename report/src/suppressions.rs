//! Writes the file that `--suppressions` reads: one `binary.class.Name#member:KIND` a line, sorted and unique.

use std::collections::BTreeSet;

use nullrtc_ir::parameter_descriptors;

use crate::finding::Check;
use crate::key::parameter_list;
use crate::summary::Summary;

impl Summary<'_> {
    /// A file for `--suppressions` that removes every check at which an owner that counts has a cause or an echo.
    pub fn suppressions(&self) -> String {
        let counting = self.entries.iter().filter(|entry| self.selection.failing.contains(&entry.cause.owner));
        let entries = BTreeSet::from_iter(counting.flat_map(|it| it.cause.with_echoes()).map(|it| entry(&it.check)));
        entries.into_iter().map(|entry| entry + "\n").collect()
    }
}

/// It names the parameter where the method has others.
pub(crate) fn entry(check: &Check) -> String {
    let has_others = |descriptor: &str| descriptor.is_empty() || parameter_descriptors(descriptor).count() > 1;
    let key = check.key.as_ref().filter(|key| key.value == "parameter" && !key.lambda && has_others(&key.descriptor));
    let index = key.and_then(|key| key.name.as_ref()?.parse::<u8>().ok()).map(|index| format!(":{index}"));
    member(check) + &index.unwrap_or_default()
}

/// `CLASS#MEMBER:KIND`.
pub(crate) fn member(check: &Check) -> String {
    let word = |name: &str| name.replace(|c: char| is_unwritable(c) || c.is_whitespace(), "*");
    let member = without_lambda_number(&check.site.method).replace(is_unwritable, "*");
    let overloaded = check.key.as_ref().filter(|key| key.overloaded && !key.lambda);
    // A name that is no Java identifier cannot stand in a list of types, and all overloads will do.
    let is_writable = |list: &String| list.chars().all(|c| c.is_alphanumeric() || "._$[](,)".contains(c));
    let parameters = overloaded.map(|key| parameter_list(&key.descriptor)).filter(is_writable).unwrap_or_default();
    format!("{}#{member}{parameters}:{}", word(&check.site.class), word(&check.kind))
}

/// What would end the line, start a comment, or was a lone surrogate. A wildcard still matches it.
fn is_unwritable(c: char) -> bool {
    c.is_control() || c == '#' || c == char::REPLACEMENT_CHARACTER
}

/// javac renumbers `lambda$foo$3` when a lambda is added above it. ecj's `lambda$3` keeps its number,
/// since without it the entry would cover every lambda of the class.
fn without_lambda_number(method: &str) -> String {
    match method.strip_prefix("lambda$").and_then(|rest| rest.rsplit_once('$')) {
        Some((enclosing, number)) if number.parse::<u32>().is_ok() => format!("lambda${enclosing}$*"),
        _ => method.into(),
    }
}
