//! Drops the checks that would make a method or the constant pool too large, parameter checks last.
//!
//! The sizes are upper bounds on what the backend adds.

use nullrtc_ir::{ClassFlow, FlowKind, MethodFlow, Recipe, TargetRef};
use rustc_hash::FxHashSet;

use super::lifecycle::Construction;
use super::messages::Messages;
use super::obligations::Obligations;
use crate::decision::{Limit, Outcome, Requirement, Site, by_method};
use crate::unit::Unit;

/// For the mark, the recipes' methods and their helpers.
const FIXED_CONSTANTS: usize = 96;
const CONSTANTS_PER_MESSAGE: usize = 2;
const CONSTANTS_PER_BRIDGE: usize = 8;
const CONSTANTS_PER_EXCEPTION: usize = 2;
const CONSTANTS_PER_REQUIRED_FIELD: usize = 5;
const CONSTANTS_PER_DEPTH: usize = 12;
/// In bytes.
const LONGEST_CHECK: usize = 11;

pub(crate) fn limits<'s>(
    unit: &Unit<'_, 's>,
    obligations: &Obligations<'s>,
    construction: Option<&Construction>,
    requirements: &[Requirement],
    outcomes: &[Outcome],
) -> Vec<Outcome> {
    let mut outcomes = outcomes.to_vec();
    if !unit.flow.can_host_helpers {
        let needs_helper = |requirement: &Requirement| {
            unit.cx.required_by(&requirement.verdict).any(|property| matches!(property.recipe, Recipe::Helper { .. }))
        };
        fit(requirements, &mut outcomes, 0, Limit::NoHelper, |requirement| needs_helper(requirement).into());
    }
    for (first, run) in by_method(requirements) {
        let Some(method) = run[0].site.method().map(|index| &unit.flow.methods[index]) else { continue };
        let hooks = if construction.is_some() { hook_bytes(unit.flow, method) } else { 0 };
        let room = method.byte_room.saturating_sub(hooks);
        if run.len() * unit.cx.properties.len() * LONGEST_CHECK <= room {
            continue;
        }
        fit(run, &mut outcomes[first..][..run.len()], room, Limit::MethodSize, |requirement| {
            check_bytes(unit.flow, requirement)
        });
    }

    let reserved = FIXED_CONSTANTS + construction.map_or(0, construction_constants);
    let per_bridge = |bridge: u32| {
        CONSTANTS_PER_BRIDGE
            + CONSTANTS_PER_EXCEPTION * obligations.bridges[bridge as usize].inherited.extras().exceptions.len()
    };
    let at_most = requirements.len() * CONSTANTS_PER_MESSAGE * unit.cx.properties.len()
        + (0..obligations.bridges.len() as u32).map(per_bridge).sum::<usize>();
    if reserved + at_most > unit.flow.constant_room {
        let (messages, mut seen) = (Messages { unit, obligations }, FxHashSet::default());
        let new_constants = |requirement: &Requirement| {
            let texts = unit.cx.required_by(&requirement.verdict).map(|property| messages.of(requirement, property));
            let new_messages: usize = texts.map(|text| usize::from(seen.insert(text))).sum();
            let for_bridge = if let Site::Bridge { bridge, .. } = requirement.site { per_bridge(bridge) } else { 0 };
            new_messages * CONSTANTS_PER_MESSAGE + for_bridge
        };
        let room = unit.flow.constant_room.saturating_sub(reserved);
        fit(requirements, &mut outcomes, room, Limit::ConstantPool, new_constants);
    }
    outcomes
}

/// Keeps planned checks while their `cost` stays within `room`.
fn fit(
    requirements: &[Requirement],
    outcomes: &mut [Outcome],
    room: usize,
    limit: Limit,
    mut cost: impl FnMut(&Requirement) -> usize,
) {
    let mut spent = 0;
    for parameters in [true, false] {
        for (requirement, outcome) in requirements.iter().zip(&mut *outcomes) {
            let is_parameter = matches!(
                requirement.kind,
                FlowKind::MethodParameter | FlowKind::OverrideParameter | FlowKind::BridgeParameter
            );
            if *outcome == Outcome::Planned && is_parameter == parameters {
                spent += cost(requirement);
                if spent > room || room == 0 && limit == Limit::ConstantPool {
                    *outcome = Outcome::Dropped(limit);
                }
            }
        }
    }
}

fn check_bytes(flow: &ClassFlow, requirement: &Requirement) -> usize {
    let Site::Event { event, .. } = requirement.site else { return 0 };
    // A parameter's slot is at most twice its index, and one more for the receiver.
    let each = match flow.events[event].target {
        _ if requirement.kind == FlowKind::ConstructorCommit => 0,
        TargetRef::Parameter(2..=127) => 9,
        TargetRef::Parameter(128..) => LONGEST_CHECK,
        _ => 8,
    };
    each * requirement.verdict.contract.iter().count()
}

pub(super) fn hook_bytes(flow: &ClassFlow, method: &MethodFlow) -> usize {
    let bytes = |kind| match kind {
        FlowKind::ConstructorEnter => 10,
        FlowKind::ConstructorCommit => 4,
        _ => 0,
    };
    flow.events[method.events].iter().map(|event| bytes(event.kind)).sum()
}

fn construction_constants(construction: &Construction) -> usize {
    let depths = construction
        .constructors
        .iter()
        .flatten()
        .map(|constructor| usize::from(constructor.depth) + 1)
        .max()
        .unwrap_or(0);
    construction.fields.len() * CONSTANTS_PER_REQUIRED_FIELD + depths * CONSTANTS_PER_DEPTH
}
