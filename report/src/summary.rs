//! All that a report says, whatever its format: the verdict, the causes, and what the tests did not reach.

mod baselines;
mod wording;

use nullrtc_sources::Sources;

pub(crate) use self::wording::{counted, excuse};
use crate::audit::{Audit, Standing, SuppressionId};
use crate::changes::Changes;
use crate::coverage::Coverage;
use crate::crash::Crash;
use crate::entry::{Entry, State, entries};
use crate::finding::Owner;
use crate::findings::Findings;
use crate::losses::Loss;
use crate::module::Module;

/// Which findings matter to the reader.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    /// The others appear as counts.
    pub shown: &'a [Owner],
    /// Their new findings fail the verdict, and go into a baseline.
    pub failing: &'a [Owner],
    /// Whether the verdict fails because no check was in force.
    pub lacks_checks: bool,
    pub modules: &'a [Module<'a>],
    pub sources: &'a Sources,
    pub context: &'a Context,
}

/// What a report knows of the project beside its logs and sources.
#[derive(Debug, Default)]
pub struct Context {
    pub project: String,
    /// When the tests ran.
    pub date: Option<String>,
    /// Of `@SuppressWarnings`, beside the usual ones.
    pub suppression_keys: Vec<String>,
    /// If there are any, only the findings that touch them are listed.
    pub changes: Option<Changes>,
    /// What goes ahead of a source file's path to make its address.
    pub link_base: String,
}

pub struct Summary<'a> {
    pub(crate) findings: &'a Findings,
    pub(crate) selection: Selection<'a>,
    pub(crate) sources: &'a Sources,
    /// Every cause, the worst first.
    pub(crate) entries: Vec<Entry<'a>>,
    /// Those that `--since` leaves in.
    listed: Vec<usize>,
    pub(crate) losses: Vec<Loss>,
    pub(crate) coverage: Coverage<'a>,
    pub(crate) audit: Audit<'a>,
    pub(crate) standings: Vec<(Standing, SuppressionId)>,
}

impl<'a> Summary<'a> {
    pub fn of(findings: &'a Findings, selection: Selection<'a>) -> Self {
        let Selection { modules, sources, context, .. } = selection;
        let audit = Audit::new(sources, &context.suppression_keys);
        let entries = entries(findings, modules, &audit, sources);
        let is_listed =
            |&place: &usize| context.changes.as_ref().is_none_or(|it| it.touch(&entries[place].cause, sources));
        let listed = (0..entries.len()).filter(is_listed).collect();
        let coverage = findings.classes.as_ref().map(|classes| Coverage::of(classes, sources)).unwrap_or_default();
        let of_crashes = findings.crashes.iter().filter_map(|crash| audit.claim_of_crash(crash));
        let standings = audit.standings(entries.iter().filter_map(|entry| entry.claim).chain(of_crashes), &coverage);
        Self { findings, selection, sources, entries, listed, losses: findings.losses(), coverage, audit, standings }
    }

    /// False if an owner that counts has a new finding, or may have one that was not recorded.
    pub fn passes(&self) -> bool {
        !self.selection.lacks_checks && self.why_not_whole().is_none() && self.failing().next().is_none()
    }

    fn why_not_whole(&self) -> Option<String> {
        let counts = |loss: &&Loss| loss.owner.is_none_or(|owner| self.selection.failing.contains(&owner));
        match self.findings.cut_off {
            0 => self.losses.iter().find(counts).map(|loss| loss.why.clone()),
            count => Some(format!("a killed JVM has cut off {}", counted(count, "record"))),
        }
    }

    pub(crate) fn fails_by(&self, entry: &Entry) -> bool {
        entry.state == State::New && self.selection.failing.contains(&entry.cause.owner)
    }

    pub(crate) fn failing(&self) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.entries.iter().filter(|entry| self.fails_by(entry))
    }

    pub(crate) fn count_of_new(&self, owner: Owner) -> usize {
        self.entries.iter().filter(|entry| entry.state == State::New && entry.cause.owner == owner).count()
    }

    /// In every state and of every owner.
    pub(crate) fn listed(&self) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.listed.iter().map(|&place| &self.entries[place])
    }

    /// The new ones of the owners that the reader has asked for.
    pub(crate) fn shown(&self) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.listed().filter(|entry| entry.state == State::New && self.selection.shown.contains(&entry.cause.owner))
    }

    /// Those that failed a test or ended a thread.
    pub(crate) fn crashes(&self) -> impl Iterator<Item = &'a Crash> + Clone {
        let (changes, sources) = (self.selection.context.changes.as_ref(), self.sources);
        self.findings.crashes.iter().filter(move |crash| {
            let frames = crash.trail.iter().map(|step| &step.at).chain(&crash.at);
            crash.is_fatal && changes.is_none_or(|it| it.touch_any(frames, sources))
        })
    }

    /// Whether the reader has to be told whose each finding is.
    pub(crate) fn shows_other_owners(&self) -> bool {
        self.shown().any(|entry| entry.cause.owner != Owner::Main)
    }

    /// The names of those whose tests met it.
    pub(crate) fn modules_of(&self, entry: &Entry) -> impl Iterator<Item = &'a str> {
        let modules = entry.cause.modules.iter().filter_map(|&place| self.selection.modules.get(place));
        modules.map(|module| module.name).filter(|name| !name.is_empty())
    }
}
