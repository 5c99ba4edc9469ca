//! Gives the elements of each array that is read or written the contract of where the array came from.
//!
//! The search runs backwards from the access, through locals, casts, joins and outer arrays. Elements have a contract
//! only if every origin gives them one. A null reference has no elements, and so agrees with any other origin.

use nullrtc_ir::{ClassFlow, EventId, MergeInputs, MethodFlow, TargetRef, Value, ValueId};
use rustc_hash::FxHashMap;

use super::obligations::Obligations;
use super::unit::Unit;
use crate::checker::{Cause, Checker, Checkers, Position, SignaturePart, Usage, Verdict};
use crate::policy::{MethodPolicy, Policy};
use crate::resolution::Method;

/// A loop can step into `Object[]` for ever.
const DEEPEST: u8 = 16;

/// An event, a checker's place among all, and what that checker says of the elements. Sorted.
pub(crate) type ElementContracts<'a> = Vec<((EventId, usize), Verdict<'a>)>;

pub(crate) fn targets<'a, 's>(
    unit: &Unit<'a, 's>,
    policy: Policy<'_, 's>,
    obligations: &Obligations<'s>,
) -> ElementContracts<'a> {
    let mut contracts = Vec::new();
    if !unit.flow.events.rows().iter().any(|event| event.target == TargetRef::ArrayComponent) {
        return contracts;
    }
    for (index, method, code) in unit.methods() {
        let is_wanted = |id: &EventId| {
            let event = &unit.flow.events[*id];
            event.target == TargetRef::ArrayComponent && policy.refuses(code, event.kind).is_none()
        };
        let accesses = method.events.iter().filter(is_wanted);
        let Some(first) = accesses.clone().next() else { continue };
        let inputs = MergeInputs::new(&unit.flow.merges[method.merges.clone()]);
        for (place, checker) in policy.checkers.of_kind(unit.flow.events[first].value_kind) {
            let mut search = Search {
                unit,
                checkers: policy.checkers,
                checker,
                code,
                sources: &obligations.sources[index],
                inputs: &inputs,
                known: FxHashMap::default(),
            };
            let start = contracts.len();
            contracts.extend(accesses.clone().map(|id| ((id, place), search.elements_of(unit.flow.events[id].array))));
            if method.has_catch_all && method.values.iter().any(|id| matches!(unit.flow.values[id], Value::Cast { .. }))
            {
                free_copies(unit.flow, method, &mut contracts[start..]);
            }
        }
    }
    contracts.sort_by_key(|(key, _)| *key);
    contracts
}

/// javac records a cast's annotation for one copy of a `finally` body only. Copies share their source line.
fn free_copies(flow: &ClassFlow, method: &MethodFlow, accesses: &mut [((EventId, usize), Verdict)]) {
    let source_of =
        |id: EventId| (flow.events[id].at.offset().and_then(|at| flow.line(method, at)), flow.events[id].kind);
    let is_freed = |verdict: &Verdict| verdict.is_explicit() && !verdict.binds();
    let freed: FxHashMap<_, _> =
        accesses.iter().filter(|(_, it)| is_freed(it)).map(|((id, _), it)| (source_of(*id), it.clone())).collect();
    for ((id, _), verdict) in accesses.iter_mut().filter(|(_, verdict)| verdict.binds()) {
        if let Some(freed) = freed.get(&source_of(*id)) {
            *verdict = freed.clone();
        }
    }
}

/// An array, and how many steps into it the elements lie.
type Elements = (ValueId, u8);

struct Search<'u, 'a, 's> {
    unit: &'u Unit<'a, 's>,
    checkers: &'u Checkers<'s>,
    checker: &'u Checker<'s>,
    code: MethodPolicy<'s>,
    sources: &'u [Method<'s>],
    inputs: &'u MergeInputs<'u>,
    /// Nothing for an array that is always null, or that the current search has met already.
    known: FxHashMap<Elements, Option<Verdict<'a>>>,
}

impl<'a, 's: 'a> Search<'_, 'a, 's> {
    fn elements_of(&mut self, array: ValueId) -> Verdict<'a> {
        let (mut pending, mut visited) = (vec![(array, 1)], Vec::new());
        let mut found: Option<Verdict> = None;
        while let Some(elements) = pending.pop() {
            let verdict = match self.known.get(&elements) {
                Some(known) => known.clone(),
                None => {
                    self.known.insert(elements, None);
                    visited.push(elements);
                    self.step_back(elements, &mut pending)
                }
            };
            match (&mut found, verdict) {
                (Some(found), Some(verdict)) if verdict.binds() => found.contract.intersect(&verdict.contract),
                (_, verdict @ Some(_)) => found = verdict,
                (_, None) => {}
            }
            if found.as_ref().is_some_and(|found| !found.binds()) {
                break;
            }
        }
        // The answer holds for this array only: one that was met on the way may have fewer origins.
        visited.iter().for_each(|elements| drop(self.known.remove(elements)));
        self.known.insert((array, 1), found.clone());
        found.unwrap_or_else(|| Verdict::free(Cause::Array("is always null")))
    }

    /// The contract, if this is an origin. Otherwise it adds what came before to `pending`.
    fn step_back(&self, (value, depth): Elements, pending: &mut Vec<Elements>) -> Option<Verdict<'a>> {
        let (flow, method) = (self.unit.flow, self.code.method);
        let contract = |position: Position<'a, 's>, usage| self.checker.contract(position.query(depth, usage));
        match flow.values[value] {
            Value::Null => {}
            Value::Merged => pending.extend(self.inputs.of(value).map(|input| (input, depth))),
            Value::NewArray => return Some(Verdict::free(Cause::Array("was made here, and starts full of nulls"))),
            Value::Unknown | Value::Object(_) => return Some(Verdict::free(Cause::Array("has no declared origin"))),
            Value::Stored { of, root, local } => {
                let local = &flow.locals[local];
                let declared =
                    local.parameter.map_or(Position::Local(method, local), |index| Position::Parameter(method, index));
                let declared = contract(declared, Usage::Write);
                let by_default = flow.values[root] == Value::NewArray && matches!(declared.cause, Cause::Assumed(_));
                if declared.is_explicit() || by_default {
                    return Some(declared);
                }
                pending.push((of, depth));
            }
            Value::Cast { of, cast, .. } => {
                match contract(Position::Cast(method, &flow.casts[cast as usize]), Usage::Write) {
                    declared if declared.is_explicit() => return Some(declared),
                    _ => pending.push((of, depth)),
                }
            }
            Value::Event(event) => {
                let event = &flow.events[event];
                let usage = if self.code.is_checked { Usage::CheckedRead } else { Usage::Read };
                match (event.target, self.unit.member(event)) {
                    (TargetRef::Parameter(index), _) => {
                        return Some(
                            self.checker
                                .signature_contract(
                                    self.checkers,
                                    method,
                                    self.sources,
                                    SignaturePart::Parameter(index),
                                    depth,
                                )
                                .0,
                        );
                    }
                    (_, Some(member)) => {
                        return Some(
                            member.map_or_else(|why| Verdict::free(Cause::Unreadable(why)), |at| contract(at, usage)),
                        );
                    }
                    _ if depth < DEEPEST => pending.push((event.array, depth + 1)),
                    _ => return Some(Verdict::free(Cause::Array("has no declared origin"))),
                }
            }
        }
        None
    }
}
