//! Asks each checker for the contract of each flow.

use nullrtc_ir::{FlowEvent, FlowKind, TargetRef};

use super::bridges;
use super::obligations::Obligations;
use super::requirement::{Requirement, Site};
use super::targets::TypedContracts;
use super::unit::Unit;
use crate::checker::{Cause, Checker, Position, SignaturePart, Usage, Verdict};
use crate::options::TargetKind;
use crate::policy::{MethodPolicy, Policy};
use crate::resolution::Method;

pub(crate) fn contracts<'a, 's>(
    unit: &Unit<'a, 's>,
    policy: Policy<'_, 's>,
    obligations: &Obligations<'s>,
    typed: &TypedContracts<'a>,
) -> Vec<Requirement<'a>> {
    let mut requirements = Vec::with_capacity(unit.flow.events.len());
    let mut typed = typed.iter().peekable();
    for (index, method, code) in unit.methods() {
        for (id, event) in method.events.iter().zip(&unit.flow.events[method.events]) {
            let site = Site::Event { method: index as u32, event: id };
            for (place, checker) in policy.checkers.all.iter().enumerate() {
                let (kind, verdict, promise) = match typed.next_if(|(key, _)| *key == (id, place)) {
                    Some((_, typed)) => (typed.kind, typed.verdict.clone(), typed.promise),
                    None if checker.value_kind == event.value_kind && is_worth_asking(policy, code, event) => {
                        let (kind, verdict) = contract(unit, policy, checker, code, &obligations.sources[index], event);
                        (kind, verdict, None)
                    }
                    None => continue,
                };
                requirements.push(Requirement { site, kind, checker: place, verdict, promise });
            }
        }
    }
    requirements.extend(bridges::requirements(policy, &obligations.bridges));
    requirements
}

/// Asking may load a class, which a flow that the policy refuses anyway must not need.
fn is_worth_asking<'s>(policy: Policy<'_, 's>, code: MethodPolicy<'s>, event: &FlowEvent) -> bool {
    match event.target {
        // The business of the `lifecycle` stage.
        TargetRef::Receiver => false,
        // Only a type gives these a contract.
        TargetRef::ArrayComponent | TargetRef::Argument { .. } | TargetRef::ReferenceResult(_) => false,
        // These may still change their kind.
        TargetRef::Parameter(_) | TargetRef::Return => true,
        TargetRef::ResultOf(_) | TargetRef::Field(_) | TargetRef::Local { .. } => {
            policy.refuses(code, event.kind).is_none()
        }
    }
}

fn contract<'a, 's>(
    unit: &Unit<'a, 's>,
    policy: Policy<'_, 's>,
    checker: &Checker<'s>,
    code: MethodPolicy<'s>,
    sources: &[Method<'s>],
    event: &FlowEvent,
) -> (FlowKind, Verdict<'a>) {
    let at_part = |part, if_inherited| match checker.signature_contract(policy.checkers, code.method, sources, part, 0)
    {
        (verdict, true) => (if_inherited, verdict),
        (verdict, false) => (event.kind, verdict),
    };
    let usage = match event.kind {
        FlowKind::FieldWrite => Usage::Write,
        _ if code.is_checked => Usage::CheckedRead,
        _ => Usage::Read,
    };
    let verdict = match (event.target, unit.member(event)) {
        (TargetRef::Parameter(index), _) => {
            return at_part(SignaturePart::Parameter(index), FlowKind::OverrideParameter);
        }
        (TargetRef::Return, _) => return at_part(SignaturePart::Return, FlowKind::OverrideReturn),
        (_, Some(Ok(member))) => checker.contract(member.query(0, usage)),
        (_, Some(Err(why))) => Verdict::free(Cause::Unreadable(why)),
        (_, None) => local_contract(unit, policy, checker, code, event),
    };
    (event.kind, verdict)
}

/// A parameter's contract binds its callers. It binds assignments in the method only where all locals are bound.
fn local_contract<'a, 's>(
    unit: &Unit<'a, 's>,
    policy: Policy<'_, 's>,
    checker: &Checker<'s>,
    code: MethodPolicy<'s>,
    event: &FlowEvent,
) -> Verdict<'a> {
    let binds_all_locals = code.is_checked && policy.options.defaults.checked.has(TargetKind::Local);
    let position = unit.flow.stored_local(event).and_then(|local| match local.parameter {
        Some(index) => binds_all_locals.then_some(Position::Parameter(code.method, index)),
        None => Some(Position::Local(code.method, local)),
    });
    position
        .map_or(Verdict::free(Cause::NotByDefault(TargetKind::Local)), |at| checker.contract(at.query(0, Usage::Write)))
}
