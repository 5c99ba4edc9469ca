//! The `policy` stage: puts each flow that has a contract before the policy's rules.

use nullrtc_ir::{ClassFlow, FlowEvent, FlowKind, MethodRole, Table, TargetRef, Value, ValueId};

use super::merges::MergeInputs;
use super::obligations::Obligations;
use crate::checker::Position;
use crate::decision::{Outcome, Requirement, Site};
use crate::policy::{Code, Rule};
use crate::unit::Unit;

pub(crate) fn gate<'s>(
    unit: &Unit<'_, 's>,
    obligations: &Obligations<'s>,
    requirements: &[Requirement],
) -> Vec<Outcome> {
    let excused = if requirements.is_empty() { Table::default() } else { excused_values(unit.flow) };
    let outcome = |requirement: &Requirement| {
        let (code, event) = match requirement.site {
            _ if !requirement.verdict.binds() => return Outcome::Free,
            Site::Event { method, event } => (unit.codes[method as usize], Some(&unit.flow.events[event])),
            Site::Bridge { bridge, .. } => {
                (Code::of(unit.cx, obligations.bridges[bridge as usize].inherited, None), None)
            }
        };
        let rule = code.refuses(unit.cx, requirement.kind);
        let rule = rule.or_else(|| refuses_value(unit, code, event?, &excused));
        rule.or_else(|| suppression(unit, code, event, requirement)).map_or(Outcome::Planned, Outcome::Refused)
    };
    requirements.iter().map(outcome).collect()
}

fn refuses_value<'s>(
    unit: &Unit<'_, 's>,
    code: Code<'s>,
    event: &FlowEvent,
    excused: &Table<ValueId, Option<Rule>>,
) -> Option<Rule> {
    let (cx, excuse) = (unit.cx, excused[event.value]);
    match event.kind {
        FlowKind::FieldWrite => {
            let Ok(Position::Field(field)) = unit.member(event)? else { return None };
            let stores_null = unit.flow.values[unit.flow.root(event.value)] == Value::Null;
            code.refuses_write(cx.policy, field)
                .or((stores_null && code.is_generated(cx)).then_some(Rule::GeneratedNull))
        }
        // A terse unit has no requirements for the members that are refused.
        FlowKind::FieldRead | FlowKind::BoundaryCallReturn if !unit.is_terse() => {
            refuses_member(unit, code, event).or(excuse)
        }
        FlowKind::FieldRead | FlowKind::BoundaryCallReturn | FlowKind::ArrayLoad => excuse,
        // It cannot be declared nullable apart from its component.
        FlowKind::MethodParameter if code.method.role == MethodRole::CanonicalConstructor => excuse,
        _ => None,
    }
}

/// For a read or a call. The answer is the same throughout the class.
pub(super) fn refuses_member<'s>(unit: &Unit<'_, 's>, code: Code<'s>, event: &FlowEvent) -> Option<Rule> {
    match unit.member(event)?.ok()? {
        Position::Field(field) => code.refuses_read(unit.cx, field),
        Position::Return(callee) => code.refuses_call(unit.cx, callee),
        _ => None,
    }
}

/// An entry suppresses the checks in a member, its lambdas included, and the checks for it.
fn suppression(unit: &Unit, code: Code, event: Option<&FlowEvent>, requirement: &Requirement) -> Option<Rule> {
    let suppressions = &unit.cx.policy.suppressions;
    if suppressions.is_empty() {
        return None;
    }
    let inside = [code.method, code.method.host()].map(|method| (unit.class.name.as_str(), method.name()));
    let declared =
        requirement.verdict.declared_on.and_then(|owner| Some((owner.class.name.as_str(), owner.member_name()?)));
    let named = match event.map(|event| event.target) {
        Some(TargetRef::Field(member) | TargetRef::ResultOf(member)) => {
            Some((unit.flow.members[member].class, unit.flow.members[member].name))
        }
        _ => None,
    };
    suppressions.find(inside.into_iter().chain(declared).chain(named), requirement.kind).map(Rule::Suppressed)
}

/// The values that the code drops, or tests for null: directly, or after locals, casts and joins.
fn excused_values(flow: &ClassFlow) -> Table<ValueId, Option<Rule>> {
    let mut excused = Table::filled(flow.values.len(), None);
    let inputs = MergeInputs::new(&flow.merges);
    let mut pending = flow.tested.clone();
    while let Some(value) = pending.pop().map(|value| flow.root(value)) {
        if excused[value].replace(Rule::Tested).is_none() && flow.values[value] == Value::Merged {
            pending.extend(inputs.of(value));
        }
    }
    flow.discarded.iter().for_each(|&value| excused[value] = Some(Rule::Discarded));
    excused[ValueId::UNTRACKED] = None;
    excused
}
