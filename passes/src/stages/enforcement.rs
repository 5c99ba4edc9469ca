//! The `policy` stage: puts each flow that has a contract before the policy's rules.

use nullrtc_ir::{Basis, Code, FlowEvent, FlowKind, MemberRef, TargetRef};

use super::obligations::Obligations;
use super::requirement::{Outcome, Requirement, Site};
use super::unit::Unit;
use crate::checker::{Cause, Checker, Expectation, GUARDED_BY_CODE, Position};
use crate::policy::{MethodPolicy, Policy, Rule, Suppressions};
use crate::resolution::Declaration;

pub(crate) fn enforce<'s>(
    unit: &Unit<'_, 's>,
    policy: Policy<'_, 's>,
    suppressions: &Suppressions,
    obligations: &Obligations<'s>,
    requirements: &[Requirement],
) -> Vec<Outcome> {
    if !requirements.iter().any(|requirement| requirement.verdict.binds()) {
        return vec![Outcome::Free; requirements.len()];
    }
    let heeded = |checker: &Checker<'s>| (!policy.options.learn).then(|| checker.resolver.expectations(unit)).flatten();
    let expectations = Vec::from_iter(policy.checkers.all.iter().map(heeded));
    let outcome = |requirement: &Requirement| {
        let (code, id) = match requirement.site {
            _ if !requirement.verdict.binds() => return Outcome::Free,
            Site::Event { method, event } => (unit.policies[method as usize], Some(event)),
            Site::Bridge { bridge, .. } => {
                (policy.of_method(obligations.bridges[bridge as usize].inherited, None), None)
            }
        };
        let event = id.map(|id| &unit.flow.events[id]);
        // What the code expects of a value says nothing of its contents, or of the state of its object.
        let is_of_value =
            requirement.verdict.cause != Cause::Construction && requirement.kind.basis() != Basis::Contents;
        let expectation =
            expectations[requirement.checker].as_ref().zip(id.filter(|_| is_of_value)).map(|(all, id)| all[id]);
        if is_guarded_by_kotlin(policy, code, requirement) {
            return Outcome::Refused(
                suppression(unit, suppressions, code, event, requirement).unwrap_or(Rule::Guarded),
            );
        }
        let rule = policy
            .refuses(code, requirement.kind)
            .or_else(|| {
                let is_usual =
                    |event: &&FlowEvent| event.kind == requirement.kind && expectation != Some(Expectation::Distrusted);
                refuses_member(unit, policy, code, event.filter(is_usual)?)
            })
            .or_else(|| match expectation? {
                Expectation::Excused(why) => Some(Rule::Excused(why)),
                // Nobody has declared a lambda's parameter, and without trails nothing is left to suppress.
                Expectation::Guarded if code.method.is_lambda() || policy.options.trails.is_none() => {
                    Some(Rule::Excused(GUARDED_BY_CODE))
                }
                _ => None,
            })
            .or_else(|| suppression(unit, suppressions, code, event, requirement))
            .or_else(|| (expectation? == Expectation::Guarded).then_some(Rule::Guarded));
        rule.map_or(Outcome::Planned, Outcome::Refused)
    };
    requirements.iter().map(outcome).collect()
}

/// `fun greet(name: String)` throws for null, which Java code may pass all the same.
fn is_guarded_by_kotlin<'s>(policy: Policy<'_, 's>, code: MethodPolicy<'s>, requirement: &Requirement) -> bool {
    code.left_alone == Some(Rule::Kotlin)
        && policy.options.trails == Some(Code::Main)
        && requirement.kind == FlowKind::MethodParameter
        && policy.refuses(MethodPolicy { left_alone: None, ..code }, requirement.kind).is_none()
}

fn refuses_member<'s>(
    unit: &Unit<'_, 's>,
    policy: Policy<'_, 's>,
    code: MethodPolicy<'s>,
    event: &FlowEvent,
) -> Option<Rule> {
    match unit.member(event)?.ok()? {
        Position::Field(field) if event.kind.place().is_read() => policy.refuses_read(unit.class, field),
        Position::Field(field) => policy.refuses_write(code, field),
        Position::Return(_) if event.kind == FlowKind::OverrideReturn => None,
        Position::Return(callee) => policy.refuses_call(unit.class, callee),
        Position::Parameter(..) | Position::Local(..) | Position::Cast(..) | Position::Supertype(..) => None,
    }
}

/// An entry suppresses the checks in a member, its lambdas included, and the checks for it.
fn suppression(
    unit: &Unit,
    suppressions: &Suppressions,
    code: MethodPolicy,
    event: Option<&FlowEvent>,
    requirement: &Requirement,
) -> Option<Rule> {
    let lambda_host = code.method.is_lambda().then(|| code.method.host());
    let inside = [code.method].into_iter().chain(lambda_host).filter_map(|method| Declaration::Method(method).member());
    // A bridge stands in the class that inherits the method.
    let inside = inside.map(|member| MemberRef { class: &unit.class.name, ..member });
    let declared = requirement.verdict.declared_on.and_then(Declaration::member);
    let named = event.and_then(|event| event.target.member()).map(|&member| unit.flow.members[member]);
    let parameter = match super::assemble::locate(unit, requirement.site).1 {
        TargetRef::Parameter(index) => Some(index),
        _ => None,
    };
    suppressions.find(inside.chain(declared).chain(named), requirement.kind, parameter).map(Rule::Suppressed)
}
