//! Drops the checks that cannot fire, by facts from inside the class alone.
//!
//! A planned check is itself a proof for what follows it, but only if it throws and is sure to stay in the plan.

use nullrtc_ir::{EventId, FlowKind, MemberId, Proof};

use super::proofs::{Checks, Known, prove};
use super::requirement::{Outcome, Requirement, Site, by_method};
use super::unit::Unit;
use crate::checker::Checkers;
use crate::options::{OnViolation, PlanningOptions};

/// `crowded` marks the methods of the flow that will lose checks to a size limit.
pub(crate) fn elide(
    unit: &Unit,
    checkers: &Checkers,
    options: &PlanningOptions,
    requirements: &[Requirement],
    outcomes: &[Outcome],
    crowded: &[bool],
) -> Vec<Outcome> {
    let flow = unit.flow;
    let mut outcomes = outcomes.to_vec();
    if !options.elide || !outcomes.contains(&Outcome::Planned) {
        return outcomes;
    }

    let mut checks = Checks::filled(flow.events.len(), None);
    for (index, requirement) in
        requirements.iter().enumerate().filter(|(index, _)| outcomes[*index] == Outcome::Planned)
    {
        if let Site::Event { event, .. } = requirement.site
            && checkers.required_by(&requirement.verdict).all(|property| property.means_object)
        {
            checks[event] = Some(index as u32);
        }
    }
    let is_trusted = |method: usize| options.on_violation == OnViolation::Throw && !crowded[method];
    let returns_object = |callee: MemberId| guarded_callee(unit, callee, &checks).is_some_and(is_trusted);

    let mut proved = Vec::new();
    for (first, run) in by_method(requirements) {
        let Some(index) = run[0].site.method() else { continue };
        let method = &flow.methods[index];
        let checked = run.iter().zip(first as u32..).filter_map(|(requirement, place)| match requirement.site {
            Site::Event { event, .. } if checks[event] == Some(place) => Some(event),
            _ => None,
        });
        let known = Known { checks: Some(&checks), trusts_checks: is_trusted(index), returns_object: &returns_object };
        proved.clear();
        prove(flow, method, checked, &known, &mut proved);
        if method.has_catch_all {
            keep_copies_alike(unit, index, &checks, &mut proved);
        }
        for &(event, proof) in &proved {
            if let Some(requirement) = checks[event] {
                outcomes[requirement as usize] = Outcome::Proved(proof);
            }
        }
    }
    outcomes
}

/// The place in the flow of `callee`, if it is a method of this class that cannot be overridden and checks each return.
fn guarded_callee(unit: &Unit, callee: MemberId, checks: &Checks) -> Option<usize> {
    let (flow, reference) = (unit.flow, unit.flow.members[callee]);
    if reference.class != unit.class.name {
        return None;
    }
    let id = unit.class.decl.method(reference.name, reference.descriptor)?;
    let index = flow.place_of(id)?;
    let method = &flow.methods[index];
    let mut returns = method.events.iter().filter(|&event| flow.events[event].kind == FlowKind::MethodReturn);
    (unit.class.method(id).is_final() && !method.entry_only && returns.all(|event| checks[event].is_some()))
        .then_some(index)
}

/// Compilers repeat a `finally` body on each way out. Coverage tools count its branches once only while the copies
/// are the same instructions, so a check that one copy needs stays in all. Copies share their source line.
fn keep_copies_alike(unit: &Unit, method: usize, checks: &Checks, proved: &mut Vec<(EventId, Proof)>) {
    let (flow, method) = (unit.flow, &unit.flow.methods[method]);
    let source_of = |id: EventId| {
        let event = &flow.events[id];
        Some((flow.line(method, event.at.offset()?)?, event.kind))
    };
    let stays = |event: &EventId| {
        checks[*event].is_some() && proved.binary_search_by_key(event, |&(proved, _)| proved).is_err()
    };
    let mut staying: Vec<_> = method.events.iter().filter(stays).filter_map(source_of).collect();
    staying.sort_unstable();
    proved.retain(|&(event, _)| source_of(event).is_none_or(|source| staying.binary_search(&source).is_err()));
}
