//! What became of each `@SuppressWarnings` that blinds a static checker of nullness.

use std::collections::BTreeMap;

use nullrtc_ir::{Promise, TrailStep};
use nullrtc_sources::{DeclarationKind, FileId, Sources, Suppression};

use crate::coverage::Coverage;
use crate::crash::Crash;
use crate::finding::{Frame, Owner};
use crate::record::Record;
use crate::trail::{Code, Step};

const KEYS: [&str; 7] = [
    "NullAway",
    "NullAway.Init",
    "nullness",
    "null",
    "DataFlowIssue",
    "ConstantConditions",
    "NotNullFieldNotInitialized",
];

/// A file, and a place among its suppressions of nullness.
pub(crate) type SuppressionId = (FileId, usize);

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    False,
    Deliberate,
    Held,
    NeverRun,
    /// Nothing tells which code has run.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub(crate) suppression: SuppressionId,
    /// Otherwise its author thought that there could be no null.
    pub(crate) is_deliberate: bool,
}

pub(crate) struct Audit<'a> {
    sources: &'a Sources,
    by_file: BTreeMap<FileId, Vec<&'a Suppression>>,
}

impl<'a> Audit<'a> {
    pub(crate) fn new(sources: &'a Sources, more_keys: &[String]) -> Self {
        // The Checker Framework also takes `nullness:assignment`.
        let is_key = |key: &String| KEYS.contains(&key.split(':').next().unwrap_or(key)) || more_keys.contains(key);
        let files = sources
            .files
            .iter()
            .enumerate()
            .filter(|(_, file)| !file.is_test() && file.text.contains("SuppressWarnings"));
        let by_file = files
            .map(|(id, file)| (id, Vec::from_iter(file.suppressions().iter().filter(|it| it.keys.iter().any(is_key)))));
        Self { sources, by_file: by_file.filter(|(_, all)| !all.is_empty()).collect() }
    }

    pub(crate) fn get(&self, (file, place): SuppressionId) -> &'a Suppression {
        self.by_file[&file][place]
    }

    /// The suppression that the cause of `record` lies under.
    pub(crate) fn claim(&self, record: &Record) -> Option<Claim> {
        let cause = record.cause().filter(|_| record.owner == Owner::Main && !self.by_file.is_empty())?;
        let claim = |is_deliberate| move |suppression| Claim { suppression, is_deliberate };
        if let Some(field) = record.trail.first().and_then(|first| self.around_unwritten_field(first)) {
            return Some(claim(true)(field));
        }
        // A promise that has no check, as of a field that `close()` clears, is broken ahead of the cause.
        let is_giving =
            |step: &&Step| matches!(step.kind, TrailStep::Argument | TrailStep::FieldWrite | TrailStep::Return);
        let broken =
            record.trail.iter().filter(is_giving).find(|it| it.promise == Promise::NonNull && it.code == Code::Main);
        let around =
            Vec::from_iter(broken.map(|it| &it.at).into_iter().chain([&cause.blame]).flat_map(|at| self.around(at)));
        let literal = record.trail.first().filter(|first| first.kind == TrailStep::Literal);
        let meant = literal.into_iter().flat_map(|it| self.around(&it.at)).find(|it| around.contains(it));
        meant.map(claim(true)).or_else(|| around.first().copied().map(claim(false)))
    }

    /// The suppression under which a null has failed a test.
    pub(crate) fn claim_of_crash(&self, crash: &Crash) -> Option<Claim> {
        let suppression = self.around(crash.at.as_ref()?).next().filter(|_| crash.is_fatal)?;
        Some(Claim { suppression, is_deliberate: false })
    }

    /// Each suppression, given the `claims` of all causes.
    pub(crate) fn standings(
        &self,
        claims: impl Iterator<Item = Claim>,
        coverage: &Coverage,
    ) -> Vec<(Standing, SuppressionId)> {
        let mut claimed = BTreeMap::new();
        for Claim { suppression, is_deliberate } in claims {
            let standing = if is_deliberate { Standing::Deliberate } else { Standing::False };
            claimed.entry(suppression).and_modify(|it: &mut Standing| *it = standing.min(*it)).or_insert(standing);
        }
        let all = self.by_file.iter().flat_map(|(&file, all)| (0..all.len()).map(move |place| (file, place)));
        let mut standings = Vec::from_iter(all.map(|id| {
            let by_coverage = || match coverage.has_run(id.0, self.get(id)) {
                Some(true) => Standing::Held,
                Some(false) => Standing::NeverRun,
                None => Standing::Unknown,
            };
            (claimed.get(&id).copied().unwrap_or_else(by_coverage), id)
        }));
        standings.sort_unstable();
        standings
    }

    fn around_unwritten_field(&self, read: &Step) -> Option<SuppressionId> {
        (read.kind == TrailStep::FieldRead && read.promise != Promise::Nullable).then_some(())?;
        let (class, field) = read.of.as_deref()?.rsplit_once('.')?;
        let (file, line) = self.sources.field_line(class, field)?;
        let is_its_own = |&id: &SuppressionId| {
            self.get(id).kind == DeclarationKind::Class || self.get(id).names.iter().any(|it| it == field)
        };
        // A checker tells of a field that is left unset at the constructor, so the suppression may stand there.
        let is_on_constructor =
            |it: &&Suppression| it.kind == DeclarationKind::Constructor && it.class.as_deref() == Some(class);
        let of_constructor = || Some((file, self.by_file.get(&file)?.iter().position(is_on_constructor)?));
        self.around_line(file, line).find(is_its_own).or_else(of_constructor)
    }

    fn around(&self, frame: &Frame) -> impl Iterator<Item = SuppressionId> {
        frame
            .file_in(self.sources)
            .zip(frame.line_number())
            .into_iter()
            .flat_map(|(file, line)| self.around_line(file, line))
    }

    /// The innermost first.
    fn around_line(&self, file: FileId, line: usize) -> impl Iterator<Item = SuppressionId> {
        let all = self.by_file.get(&file).into_iter().flat_map(|all| all.iter().enumerate().rev());
        all.filter(move |(_, it)| it.lines.contains(&line)).map(move |(place, _)| (file, place))
    }
}

impl Standing {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::False => "false",
            Self::Deliberate => "deliberate",
            Self::Held => "held",
            Self::NeverRun => "never run",
            Self::Unknown => "not measured",
        }
    }
}
