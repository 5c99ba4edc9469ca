//! Drops the checks that would make a method or the constant pool too large, parameter checks last.

use nullrtc_ir::cost::*;
use nullrtc_ir::{Recipe, Subject, TargetRef, parameter_descriptors};
use rustc_hash::FxHashSet;

use super::lifecycle::{Construction, hook_bytes};
use super::messages::Messages;
use super::obligations::Obligations;
use super::requirement::{Limit, Outcome, Requirement, Site, by_method};
use super::unit::Unit;
use crate::checker::{Checkers, Property};

pub(crate) fn limits<'s>(
    unit: &Unit<'_, 's>,
    checkers: &Checkers,
    obligations: &Obligations<'s>,
    construction: Option<&Construction>,
    requirements: &[Requirement],
    outcomes: &[Outcome],
) -> Vec<Outcome> {
    let mut outcomes = outcomes.to_vec();
    if !unit.flow.can_host_helpers {
        let needs_helper = |requirement: &Requirement| {
            is_reference(unit, requirement)
                || checkers
                    .required_by(&requirement.verdict)
                    .any(|property| !matches!(property.recipe, Recipe::Call(_)))
        };
        fit(requirements, &mut outcomes, 0, Limit::NoHelper, |requirement| needs_helper(requirement).into());
    }
    for (first, run) in by_method(requirements) {
        let Some(method) = run[0].site.method().map(|index| &unit.flow.methods[index]) else { continue };
        let hooks = if construction.is_some() { hook_bytes(unit.flow, method) } else { 0 };
        fit(
            run,
            &mut outcomes[first..][..run.len()],
            method.byte_room.saturating_sub(hooks),
            Limit::MethodSize,
            |it| {
                let bytes = |property| {
                    it.kind.bytes()
                        + later_arguments(unit, it) * BYTES_PER_LATER_ARGUMENT
                        + site_keys(property) * BYTES_PER_SITE_KEY
                };
                if it.kind.is_hook() { 0 } else { checkers.required_by(&it.verdict).map(bytes).sum() }
            },
        );
    }

    let for_scans = if checkers.properties.iter().any(|it| it.scans.is_some()) { CONSTANTS_FOR_SCANS } else { 0 };
    let for_references =
        requirements.iter().filter(|it| it.verdict.binds() && is_reference(unit, it)).count() * CONSTANTS_PER_REFERENCE;
    let reserved = FIXED_CONSTANTS + for_scans + for_references + construction.map_or(0, construction_constants);
    let per_bridge = |bridge: u32| {
        CONSTANTS_PER_BRIDGE
            + CONSTANTS_PER_EXCEPTION * obligations.bridges[bridge as usize].inherited.extras().exceptions.len()
    };
    let per_check = checkers.properties.iter().map(|it| (1 + site_keys(it)) * CONSTANTS_PER_TEXT).sum::<usize>();
    let at_most = requirements.len() * per_check + (0..obligations.bridges.len() as u32).map(per_bridge).sum::<usize>();
    if reserved + at_most > unit.flow.constant_room {
        let (messages, mut seen) = (Messages { unit, obligations }, FxHashSet::default());
        let new_constants = |requirement: &Requirement| {
            let new_texts = checkers
                .required_by(&requirement.verdict)
                .map(|property| usize::from(seen.insert(messages.of(requirement, property))) + site_keys(property));
            let for_bridge = if let Site::Bridge { bridge, .. } = requirement.site { per_bridge(bridge) } else { 0 };
            new_texts.sum::<usize>() * CONSTANTS_PER_TEXT + for_bridge
        };
        let room = unit.flow.constant_room.saturating_sub(reserved);
        fit(requirements, &mut outcomes, room, Limit::ConstantPool, new_constants);
    }
    outcomes
}

fn is_reference(unit: &Unit, requirement: &Requirement) -> bool {
    matches!(requirement.site, Site::Event { event, .. } if matches!(unit.flow.events[event].target, TargetRef::ReferenceResult(_)))
}

/// How many arguments lie above the checked one.
fn later_arguments(unit: &Unit, requirement: &Requirement) -> usize {
    let Site::Event { event, .. } = requirement.site else { return 0 };
    let TargetRef::Argument { method, index } = unit.flow.events[event].target else { return 0 };
    parameter_descriptors(unit.flow.members[method].descriptor).skip(usize::from(index) + 1).count()
}

fn site_keys(property: &Property) -> usize {
    property.recipe.takes_site_key().into()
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
            if *outcome == Outcome::Planned && (requirement.kind.place().subject == Subject::Parameter) == parameters {
                spent += cost(requirement);
                if spent > room || room == 0 && limit == Limit::ConstantPool {
                    *outcome = Outcome::Dropped(limit);
                }
            }
        }
    }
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
