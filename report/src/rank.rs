//! How bad a cause is, and the places that make it so.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

use nullrtc_ir::{Basis, FlowKind, MethodUsage, Onward, Slot, TrailStep, UntestedFlow, parameter_descriptors};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cause::Cause;
use crate::classes::ClassRecord;
use crate::finding::{Check, Finding, Frame, Owner};
use crate::findings::Findings;
use crate::trail::Step;

/// A search that has come so far has found enough.
const MOST_PLACES: usize = 20;
const MOST_SLOTS: usize = 500;

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Crashed,
    CanCrash,
    Tolerated,
    /// The code was not followed, so nothing is known of its uses.
    Unranked,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Danger {
    pub(crate) how: Harm,
    pub(crate) at: Frame,
}

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Harm {
    Crashed,
    Used,
    Stored,
    Passed,
    HandedOut,
}

pub(crate) struct Ranker<'a> {
    crashes: BTreeMap<(&'a Finding, Owner), BTreeSet<&'a Frame>>,
    by_slot: FxHashMap<&'a Slot, Vec<Flow<'a>>>,
    /// By class, and the line in which the value is read.
    by_line: FxHashMap<(&'a str, i64), Vec<Flow<'a>>>,
    followed: FxHashSet<&'a str>,
}

#[derive(Clone, Copy)]
struct Flow<'a>(&'a ClassRecord, &'a MethodUsage, &'a UntestedFlow);

impl<'a> Ranker<'a> {
    pub(crate) fn new(findings: &'a Findings) -> Self {
        let (crashes, by_slot, by_line, followed) = Default::default();
        let mut ranker = Self { crashes, by_slot, by_line, followed };
        for (cause, at) in findings.crashes.iter().filter_map(|crash| crash.cause().zip(crash.at.as_ref())) {
            ranker.crashes.entry(cause).or_default().insert(at);
        }
        for class in findings.classes.iter().flat_map(|classes| classes.own()) {
            for method in &class.methods {
                ranker.followed.insert(&class.class);
                for flow @ UntestedFlow(from, line, ..) in &method.flows {
                    ranker.by_slot.entry(from).or_default().push(Flow(class, method, flow));
                    ranker.by_line.entry((&class.class, (*line).into())).or_default().push(Flow(class, method, flow));
                }
            }
        }
        ranker
    }

    /// The places come the worst first, and then the nearest.
    pub(crate) fn rank(&self, cause: &Cause<'a>) -> (Rank, Vec<Danger>) {
        let crashes = self.crashes.get(&(cause.finding, cause.owner)).into_iter().flatten();
        let mut dangers = Vec::from_iter(crashes.map(|&at| Danger { how: Harm::Crashed, at: at.clone() }));
        let step = cause.record.trail.last().filter(|step| step.is_followed && self.followed.contains(&*step.at.class));
        for danger in step.map(|step| self.dangers(step, &cause.finding.check)).unwrap_or_default() {
            if dangers.iter().all(|known| known.at != danger.at) {
                dangers.push(danger);
            }
        }
        dangers.sort_by_key(|danger| danger.how);
        let rank = match dangers.first() {
            Some(Danger { how: Harm::Crashed, .. }) => Rank::Crashed,
            Some(_) => Rank::CanCrash,
            None if step.is_some() => Rank::Tolerated,
            None => Rank::Unranked,
        };
        (rank, dangers)
    }

    fn dangers(&self, step: &Step, check: &Check) -> Vec<Danger> {
        let Frame { class, method, line, .. } = &step.at;
        let (of_class, of_name) = step.of.as_deref().and_then(|of| of.rsplit_once('.')).unwrap_or_default();
        let here = |how| vec![Danger { how, at: step.at.clone() }];
        let slot = match step.kind {
            TrailStep::Argument if step.is_guarded => {
                let Some(callee) = check.key.as_ref().and_then(|key| key.promise.as_ref()) else { return Vec::new() };
                let real = Slot::parameter(&callee.class, &callee.member, &callee.descriptor, step.position.0);
                // The real method may never have been loaded.
                let found = self.search(self.by_slot.get(&real).into_iter().flatten().copied());
                return if found.is_empty() { here(Harm::Stored) } else { found };
            }
            // Nothing tells who reads a container, and each reader is promised an object.
            TrailStep::Argument | TrailStep::ElementWrite => return here(Harm::Stored),
            _ if FlowKind::from_name(&check.kind).is_some_and(|it| it.basis() == Basis::Contents) => {
                return here(Harm::Stored);
            }
            TrailStep::Return if method.starts_with("lambda$") || step.of.is_some() => return here(Harm::HandedOut),
            TrailStep::Return => Slot::result(class, method, &step.descriptor),
            TrailStep::FieldRead | TrailStep::FieldWrite => Slot::field(of_class, of_name),
            TrailStep::Parameter => {
                let captured = parameter_descriptors(&step.descriptor).count().saturating_sub(step.position.1.into());
                Slot::parameter(class, method, &step.descriptor, step.position.0.saturating_add(captured as u8))
            }
            _ => {
                let flows = self.by_line.get(&(class, line.unwrap_or(0))).into_iter().flatten().copied();
                let is_meant = |from: &Slot| step.kind == TrailStep::Local || ["", of_name].contains(&from.member());
                return self.search(flows.filter(|flow| flow.1.name == *method && is_meant(&flow.2.0)));
            }
        };
        self.search(self.by_slot.get(&slot).into_iter().flatten().copied())
    }

    /// What a method does with one caller's argument does not come back to its other callers.
    fn search(&self, first: impl Iterator<Item = Flow<'a>>) -> Vec<Danger> {
        let mut pending = VecDeque::from_iter(first.map(|flow| (flow, false)));
        let (mut seen, mut dangers) = (FxHashSet::default(), Vec::new());
        while let Some((Flow(class, method, UntestedFlow(from, _, onward, line)), is_in_callee)) = pending.pop_front() {
            let how = match onward {
                Onward::To(slot) if is_in_callee && slot.is_result() => continue,
                Onward::To(slot) => {
                    if seen.len() < MOST_SLOTS && seen.insert(slot) {
                        let next = self.by_slot.get(slot).into_iter().flatten();
                        pending.extend(next.map(|&flow| (flow, slot.is_parameter())));
                    }
                    continue;
                }
                Onward::Crash => Harm::Used,
                Onward::Unseen => Harm::Passed,
                Onward::Api => Harm::HandedOut,
            };
            let is_field = how == Harm::HandedOut && !from.is_result();
            let (method, line) = if is_field { (from.member(), 0) } else { (&*method.name, *line) };
            let (file, line) = (class.file.clone(), (line > 0).then_some(line.into()));
            dangers.push(Danger { how, at: Frame { class: class.class.clone(), method: method.into(), file, line } });
            if dangers.len() == MOST_PLACES {
                break;
            }
        }
        dangers
    }
}

impl Rank {
    pub(crate) const KNOWN: [Self; 3] = [Self::Crashed, Self::CanCrash, Self::Tolerated];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Crashed => "crashed",
            Self::CanCrash => "can crash",
            Self::Tolerated => "tolerated",
            Self::Unranked => "unranked",
        }
    }
}

impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Crashed => "it ended in an exception at",
            Self::Used => "a null is dereferenced or refused at",
            Self::Stored => "it is given to a collection or function that promises no null at",
            Self::Passed => "it is passed to the JDK with no null guard at",
            Self::HandedOut => "other packages can get it from",
        })
    }
}
