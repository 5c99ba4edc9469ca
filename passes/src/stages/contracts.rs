//! Asks each checker for the contract of each flow.

use nullrtc_ir::{FlowEvent, FlowKind, MemberId, Table, TargetRef};

use super::obligations::Obligations;
use super::targets::ElementContracts;
use super::{bridges, gate};
use crate::checker::{Position, Usage};
use crate::context::Checker;
use crate::decision::{Door, Requirement, Site};
use crate::environment::Method;
use crate::options::TargetKind;
use crate::policy::Code;
use crate::reason::{Cause, Verdict};
use crate::unit::Unit;

pub(crate) fn contracts<'a, 's>(
    unit: &Unit<'a, 's>,
    obligations: &Obligations<'s>,
    elements: &ElementContracts<'a>,
) -> Vec<Requirement<'a>> {
    let mut requirements = Vec::with_capacity(unit.flow.events.len());
    let mut elements = elements.iter().peekable();
    // The members whose uses need no record. Code reads and calls the same few again and again.
    let mut passed_over = Table::filled(unit.flow.members.len(), false);
    for (index, method, code) in unit.methods() {
        for (id, event) in method.events.iter().zip(&unit.flow.events[method.events]) {
            let read = member_read(event).filter(|_| unit.is_terse());
            if read.is_some_and(|member| passed_over[member]) || !is_worth_asking(unit, code, event) {
                continue;
            }
            let recorded = requirements.len();
            let is_refused = read.is_some() && gate::refuses_member(unit, code, event).is_some();
            let checkers = if is_refused { &[][..] } else { &unit.cx.checkers };
            for (place, checker) in checkers.iter().enumerate().filter(|(_, it)| it.value_kind == event.value_kind) {
                let (kind, verdict) = match elements.next_if(|(key, _)| *key == (id, place)) {
                    Some((_, verdict)) => (event.kind, verdict.clone()),
                    None => contract(unit, checker, code, &obligations.sources[index], event),
                };
                if verdict.binds() || !unit.is_terse() {
                    let site = Site::Event { method: index as u32, event: id };
                    requirements.push(Requirement { site, kind, checker: checker.name, verdict });
                }
            }
            if let Some(member) = read {
                passed_over[member] = requirements.len() == recorded;
            }
        }
    }
    requirements.extend(bridges::requirements(unit.cx, &obligations.bridges));
    requirements
}

/// Receivers are the business of the `lifecycle` stage. A parameter or a return may still change its kind.
fn is_worth_asking<'s>(unit: &Unit<'_, 's>, code: Code<'s>, event: &FlowEvent) -> bool {
    match event.target {
        TargetRef::Receiver => false,
        TargetRef::Parameter(_) | TargetRef::Return => true,
        _ => !unit.is_terse() || code.refuses(unit.cx, event.kind).is_none(),
    }
}

fn member_read(event: &FlowEvent) -> Option<MemberId> {
    match (event.kind, event.target) {
        (FlowKind::FieldRead, TargetRef::Field(member)) | (_, TargetRef::ResultOf(member)) => Some(member),
        _ => None,
    }
}

fn contract<'a, 's>(
    unit: &Unit<'a, 's>,
    checker: &Checker<'s>,
    code: Code<'s>,
    sources: &[Method<'s>],
    event: &FlowEvent,
) -> (FlowKind, Verdict<'a>) {
    let at_door = |door, if_inherited| match checker.door_contract(unit.cx, code.method, sources, door, 0) {
        (verdict, true) => (if_inherited, verdict),
        (verdict, false) => (event.kind, verdict),
    };
    let usage = match event.kind {
        FlowKind::FieldWrite => Usage::Write,
        _ if code.is_checked => Usage::CheckedRead,
        _ => Usage::Read,
    };
    let verdict = match (event.target, unit.member(event)) {
        (TargetRef::Parameter(index), _) => return at_door(Door::Parameter(index), FlowKind::OverrideParameter),
        (TargetRef::Return, _) => return at_door(Door::Return, FlowKind::OverrideReturn),
        (_, Some(Ok(member))) => checker.contract(unit.cx, member.query(0, usage)),
        (_, Some(Err(why))) => Verdict::free(Cause::Unreadable(why)),
        (_, None) => local_contract(unit, checker, code, event),
    };
    (event.kind, verdict)
}

/// A parameter's contract binds its callers. It binds assignments in the method only where all locals are bound.
fn local_contract<'a, 's>(
    unit: &Unit<'a, 's>,
    checker: &Checker<'s>,
    code: Code<'s>,
    event: &FlowEvent,
) -> Verdict<'a> {
    let binds_all_locals = code.is_checked && unit.cx.policy.options.defaults.checked.has(TargetKind::Local);
    let position = unit.flow.stored_local(event).and_then(|local| match local.parameter {
        Some(index) => binds_all_locals.then_some(Position::Parameter(code.method, index)),
        None => Some(Position::Local(code.method, local)),
    });
    position.map_or(Verdict::free(Cause::NotByDefault(TargetKind::Local)), |at| {
        checker.contract(unit.cx, at.query(0, Usage::Write))
    })
}
