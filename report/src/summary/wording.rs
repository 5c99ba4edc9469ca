//! The sentences that all formats share, so that each count is the same everywhere.

use std::collections::BTreeMap;

use super::Summary;
use crate::entry::State;
use crate::finding::{Check, Owner};
use crate::rank::Rank;

impl Summary<'_> {
    /// The verdict, and its reason.
    pub(crate) fn headline(&self) -> String {
        format!("{}: {}", if self.passes() { "Passed" } else { "Failed" }, self.reason())
    }

    fn reason(&self) -> String {
        let new = if self.count_in(State::Known) + self.count_in(State::KnownByAge) == 0 { "" } else { "new " };
        let of_main = if self.selection.failing == [Owner::Main] { " in main code" } else { "" };
        let findings = match self.failing().count() {
            0 if self.selection.lacks_checks => return "no check was in force in the program's own classes".into(),
            0 => format!("no {new}findings{of_main}"),
            count => format!("{}{of_main}{}", counted(count, &format!("{new}finding")), self.shares()),
        };
        match self.why_not_whole() {
            Some(why) => format!("{findings}, but the run is not whole: {why}"),
            None => findings,
        }
    }

    /// By owner or, if all are `main`'s, by rank.
    fn shares(&self) -> String {
        let shares = if self.failing().any(|entry| entry.cause.owner != Owner::Main) {
            let owners = Owner::ALL.into_iter().filter(|owner| self.selection.failing.contains(owner));
            Vec::from_iter(owners.map(|owner| format!("{} {}", owner.name(), self.count_of_new(owner))))
        } else {
            let counts =
                Rank::KNOWN.map(|rank| (self.failing().filter(|entry| entry.rank == rank).count(), rank.name()));
            Vec::from_iter(counts.iter().filter(|(count, _)| *count > 0).map(|(count, rank)| format!("{count} {rank}")))
        };
        if shares.is_empty() { String::new() } else { format!(" ({})", shares.join(", ")) }
    }

    /// For a build tool's summary, which is all that some people read.
    pub fn failure(&self, accept_with: &str) -> String {
        let Some(first) = self.failing().next() else { return self.reason() };
        let (reason, Check { message, site, .. }) = (self.reason(), &first.cause.finding.check);
        format!(
            "{reason}. The first:\n{message}\n  at    {site}\nMend the code, or accept what was found with: {accept_with}"
        )
    }

    /// The findings that are not listed or do not count, and why. `hint` follows an owner that is not shown.
    pub(crate) fn notes_on_findings(&self, hint: impl Fn(Owner) -> String) -> Vec<String> {
        let findings = |count| (count > 0).then(|| counted(count, "finding"));
        let mut notes = Vec::new();
        for owner in Owner::ALL {
            let (counts, is_shown) = (self.selection.failing.contains(&owner), self.selection.shown.contains(&owner));
            notes.extend(findings(self.count_of_new(owner)).filter(|_| !counts || !is_shown).map(|findings| {
                let why = if counts { String::new() } else { format!(", not counted, since {}", excuse(owner)) };
                format!(
                    "Owned by {}: {findings}{why}{}",
                    owner.name(),
                    if is_shown { String::new() } else { hint(owner) }
                )
            }));
        }
        let by_age = self.count_in(State::KnownByAge);
        notes.extend(findings(self.count_in(State::Known) + by_age).map(|it| format!("In the baseline: {it}")));
        notes.extend(findings(by_age).map(|it| {
            format!("The baseline has format 1, so it also covers {it} that it could not have named; write it anew to list them")
        }));
        let meant = findings(self.count_in(State::Acknowledged));
        notes.extend(
            meant.map(|it| format!("Acknowledged: {it}, not counted, since the author means that null and says so")),
        );
        if let Some(changes) = &self.selection.context.changes {
            let left_out = findings(self.failing().count() - self.listed().filter(|it| self.fails_by(it)).count());
            notes
                .extend(left_out.map(|it| {
                    format!("Counted but not listed: {it} away from the changes since {}", changes.revision)
                }));
        }
        notes
    }

    /// What the run has shown, and what it could not.
    pub(crate) fn notes_on_the_run(&self) -> Vec<String> {
        let mut by_gap = BTreeMap::<_, Vec<_>>::new();
        for module in self.selection.modules {
            module.gaps.iter().for_each(|gap| by_gap.entry(gap).or_default().push(module.name));
        }
        let mut notes = Vec::from_iter(
            by_gap.into_iter().map(|(gap, names)| format!("Not covered in {}: {gap}", names.join(", "))),
        );
        notes.extend(self.losses.iter().map(|loss| format!("Findings may be missing, since {}", loss.why)));
        notes.extend(self.suppression_counts());
        notes.extend(self.coverage.sentence().or_else(|| Some(self.findings.classes.as_ref()?.in_force())));
        notes
    }

    pub(crate) fn suppression_counts(&self) -> Option<String> {
        let counts =
            self.standings.chunk_by(|a, b| a.0 == b.0).map(|alike| format!("{} {}", alike.len(), alike[0].0.name()));
        (!self.standings.is_empty()).then(|| format!("Nullness suppressions: {}", Vec::from_iter(counts).join(", ")))
    }

    fn count_in(&self, state: State) -> usize {
        self.entries.iter().filter(|entry| entry.state == state).count()
    }
}

/// Why the findings of `owner` need not fail a build.
pub(crate) fn excuse(owner: Owner) -> &'static str {
    match owner {
        Owner::Main => "--fail-on leaves main out",
        Owner::Test => "a test or a mock gave the null",
        Owner::Library => "a library broke the promise",
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with(['s', 'o']) { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}
