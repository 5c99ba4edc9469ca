//! Gives each cause its state and rank, and puts them in the order in which a reviewer should read them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use nullrtc_sources::Sources;

use crate::audit::{Audit, Claim};
use crate::cause::{Cause, causes};
use crate::finding::Frame;
use crate::findings::Findings;
use crate::judge::Reason;
use crate::module::Module;
use crate::rank::{Danger, Harm, Rank, Ranker};

pub(crate) struct Entry<'a> {
    pub(crate) cause: Cause<'a>,
    pub(crate) state: State,
    pub(crate) rank: Rank,
    pub(crate) dangers: Vec<Danger>,
    pub(crate) claim: Option<Claim>,
    /// Whether the entry before it has the same birthplace.
    pub(crate) shares_birth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum State {
    New,
    /// The baseline of every module that met it holds it.
    Known,
    /// The same, though one of format 1 has no entry for it.
    KnownByAge,
    Acknowledged,
}

pub(crate) fn entries<'a>(
    findings: &'a Findings,
    modules: &[Module],
    audit: &Audit,
    sources: &Sources,
) -> Vec<Entry<'a>> {
    let (meant, others): (Vec<_>, Vec<_>) =
        findings.records.iter().partition(|(record, _)| audit.claim(record).is_some_and(|it| it.is_deliberate));
    let (meant, others) = (causes(meant, sources), causes(others, sources));
    // One null that the author did not mean is enough to fail.
    let has_other_null = |cause: &Cause| {
        others
            .binary_search_by_key(&cause.finding, |it| it.finding)
            .is_ok_and(|found| others[found].owner == cause.owner)
    };
    let meant = Vec::from_iter(meant.into_iter().filter(|cause| !has_other_null(cause)));
    let ranker = Ranker::new(findings);
    let entry = |(cause, state): (Cause<'a>, _)| {
        let (rank, dangers) = ranker.rank(&cause);
        Entry { claim: audit.claim(cause.record), cause, state, rank, dangers, shares_birth: false }
    };
    let others = others.into_iter().map(|cause| (state(&cause, modules), cause)).map(|(state, cause)| (cause, state));
    ordered(others.chain(meant.into_iter().map(|cause| (cause, State::Acknowledged))).map(entry))
}

fn state(cause: &Cause, modules: &[Module]) -> State {
    let baselines = cause.modules.iter().filter_map(|&place| Some(modules.get(place)?.baseline));
    let without_entry = Vec::from_iter(baselines.filter(|it| it.entries_for(cause).is_empty()));
    match without_entry.iter().all(|it| it.is_of_format_1 && cause.record.was_hidden_from_format_1()) {
        true if without_entry.is_empty() => State::Known,
        true => State::KnownByAge,
        false => State::New,
    }
}

/// Those of one birthplace stand together, where the worst of them belongs.
fn ordered<'a>(entries: impl Iterator<Item = Entry<'a>>) -> Vec<Entry<'a>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (entry, alone) in entries.zip(1..) {
        let birth = entry.birthplace().cloned().ok_or(alone);
        groups.entry((entry.state, entry.cause.owner, birth)).or_default().push(entry);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    for group in &mut groups {
        group.sort_by_key(Entry::badness);
        group.iter_mut().skip(1).for_each(|entry| entry.shares_birth = true);
    }
    groups.sort_by_key(|group| group[0].badness());
    groups.into_iter().flatten().collect()
}

impl<'a> Entry<'a> {
    fn birthplace(&self) -> Option<&Frame> {
        self.cause.births.first().filter(|birth| !birth.is_lost).map(|birth| &birth.at)
    }

    /// The least is the worst.
    fn badness(&self) -> impl Ord + use<'a> {
        let worst = self.dangers.first().map(|danger| danger.how);
        let uses = self.dangers.iter().filter(|danger| danger.how <= Harm::Used).count();
        // A null that main code makes is there without any test, and one that spreads does more harm.
        let spread = (self.cause.record.reason == Some(Reason::LawfulFromTest), Reverse(self.cause.echoes.len()));
        (self.state, self.cause.owner, self.rank, worst, Reverse(uses), spread, self.cause.finding)
    }
}

impl State {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Known | Self::KnownByAge => "known",
            Self::Acknowledged => "acknowledged",
        }
    }
}
