//! What a run says of the baselines. An entry goes only if the run shows that it no longer fires.

use std::collections::BTreeSet;

use super::Summary;
use crate::baseline::Baseline;
use crate::entry::{Entry, State};

impl<'a> Summary<'a> {
    /// What the file of `old` should hold from now on.
    pub fn baseline_after(&self, old: &Baseline) -> Baseline {
        let counts =
            |entry: &&Entry| entry.state != State::Acknowledged && self.selection.failing.contains(&entry.cause.owner);
        old.rewritten(self.entries_under(old).filter(counts).map(|entry| &entry.cause), self.is_conclusive(old))
    }

    /// How many entries of `baseline` did not fire, in a run that cannot show that they never do.
    pub fn unproven_entries(&self, baseline: &Baseline) -> usize {
        if self.is_conclusive(baseline) { 0 } else { self.unfired(baseline).len() }
    }

    /// The entries that can leave their baselines.
    pub(crate) fn stale_entries(&self) -> BTreeSet<&'a str> {
        let mut baselines = Vec::from_iter(self.selection.modules.iter().map(|module| module.baseline));
        baselines.sort_by_key(|&it| std::ptr::from_ref(it));
        baselines.dedup_by_key(|&mut it| std::ptr::from_ref(it));
        baselines.into_iter().filter(|it| self.is_conclusive(it)).flat_map(|it| self.unfired(it)).collect()
    }

    /// The names of the baselines that lack `entry`.
    pub(crate) fn baselines_without(&self, entry: &Entry) -> BTreeSet<&'a str> {
        let baselines =
            entry.cause.modules.iter().filter_map(|&place| Some(self.selection.modules.get(place)?.baseline));
        baselines.filter(|it| it.entries_for(&entry.cause).is_empty()).map(Baseline::name).collect()
    }

    fn is_conclusive(&self, baseline: &Baseline) -> bool {
        let has_run_whole = self.selection.modules.iter().all(|it| it.is_conclusive || !it.uses(baseline));
        has_run_whole && self.why_not_whole().is_none() && !self.selection.lacks_checks
    }

    fn entries_under(&self, baseline: &Baseline) -> impl Iterator<Item = &Entry<'a>> {
        let uses_it = |&place: &usize| self.selection.modules.get(place).is_some_and(|it| it.uses(baseline));
        self.entries.iter().filter(move |entry| entry.cause.modules.iter().any(uses_it))
    }

    fn unfired<'b>(&self, baseline: &'b Baseline) -> BTreeSet<&'b str> {
        let fired = BTreeSet::from_iter(self.entries_under(baseline).flat_map(|it| baseline.entries_for(&it.cause)));
        baseline.entries.keys().map(String::as_str).filter(|entry| !fired.contains(entry)).collect()
    }
}
