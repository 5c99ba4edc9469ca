//! Plans the observations that follow each null: where it comes into a method, and where it leaves.
//!
//! It works backwards. A value that leaves the method, that a check tests, or that may crash needs a trail. So does each
//! value that is merged into one. Only where those come from is observed.

mod callee;
mod calls;
mod containers;
mod contents;
mod crashes;
mod probes;
mod shadows;
mod sites;
mod tools;
mod upsets;
mod usage;

use nullrtc_ir::cost::*;
use nullrtc_ir::{
    Carrier, Code, EventId, FlowEvent, FlowKind, InjectionPoint, MethodFlow, MethodUsage, Observation, Observing,
    SiteTrait, TargetRef, TrailSite, Value, ValueId, ValueKind,
};
use rustc_hash::{FxHashMap, FxHashSet};

use self::calls::Calls;
use self::crashes::{Crash, crashes};
pub(crate) use self::probes::probe_for;
use self::shadows::{Nullability, Shadows};
use self::sites::Sites;
use super::messages::Messages;
use super::proofs::{Known, prove, unproved};
use super::requirement::{Outcome, Requirement};
use crate::policy::{Policy, Suppressions};

/// A value on its way out of the method, or into a check.
struct Sink {
    at: InjectionPoint,
    value: ValueId,
    site: TrailSite,
    observe: fn(Carrier, TrailSite) -> Observing,
}

#[derive(Default)]
pub(crate) struct Observed {
    /// For each method of the flow, or for none. One that has no room for them gets none, so trails are lost there.
    pub(crate) observations: Vec<Vec<Observation>>,
    /// Only for main code under the agent.
    pub(crate) usage: Vec<MethodUsage>,
}

pub(crate) fn observe<'a, 's>(
    messages: &Messages<'_, 'a, 's>,
    policy: Policy<'_, 's>,
    suppressions: &Suppressions,
    requirements: &[Requirement<'a>],
    outcomes: &[Outcome],
) -> Observed {
    let unit = messages.unit;
    let sites = policy
        .follows(unit.class)
        .and_then(|code| Sites::new(messages, policy, suppressions, code, requirements, outcomes));
    let Some(sites) = sites else { return Observed::default() };
    let for_checks = FIXED_CONSTANTS + CONSTANTS_FOR_SCANS + CONSTANTS_PER_REFERENCE * sites.planned_in(None);
    let mut constant_room = unit.flow.constant_room.saturating_sub(for_checks + CONSTANTS_FOR_HOOKS);
    let (is_measured, mut observed, mut probes) =
        (policy.options.is_for_agent && sites.code == Code::Main, Observed::default(), 0);
    for (index, flow, code) in unit.methods() {
        let mut observations = if is_measured { probes::probes(&sites, index, probes) } else { Vec::new() };
        probes += observations.len() as u32;
        let unproved = unproved(unit.flow, flow);
        let (untested, crashes) = (untested(&sites, flow), crashes(&sites, index, &unproved.needs));
        let follow = || if flow.entry_only { Vec::new() } else { follow(&sites, index, &untested, &crashes) };
        observations.extend(match sites.code {
            Code::Tool => tools::of_method(&sites, index, follow),
            Code::Main | Code::Test => follow().into_iter().chain(tools::of_handler(&sites, index)).collect(),
        });
        let constants = constants(&observations, code.method.parameters.len());
        if bytes(&sites, index, &observations) <= flow.loadable_room && constants <= constant_room {
            constant_room -= constants;
        } else {
            observations.clear();
        }
        if is_measured {
            let probe = probe_for(&observations, InjectionPoint::Entry);
            observed
                .usage
                .push(MethodUsage { probe, ..usage::usage(&sites, index, &untested, &crashes, &unproved.merges) });
        }
        if policy.options.learn && sites.checks_a_parameter(index) {
            observations.push(Observation { at: InjectionPoint::Entry, does: Observing::Watch });
        }
        observed.observations.push(observations);
    }
    observed
}

/// The events at which a value leaves the method that is not proved to be an object, in order.
fn untested(sites: &Sites, method: &MethodFlow) -> Vec<EventId> {
    let flow = sites.unit.flow;
    let leaves = |&id: &EventId| flow.events[id].value_kind == ValueKind::Reference && !is_source(&flow.events[id]);
    let (known, mut proved) = (Known { checks: None, trusts_checks: false, returns_object: &|_| false }, Vec::new());
    prove(flow, method, method.events.iter().filter(leaves), &known, &mut proved);
    let proved = FxHashSet::from_iter(proved.into_iter().map(|(event, _)| event));
    method.events.iter().filter(|id| leaves(id) && !proved.contains(id)).collect()
}

fn follow(sites: &Sites, index: usize, untested: &[EventId], crashes: &[Crash]) -> Vec<Observation> {
    let (flow, method) = (sites.unit.flow, &sites.unit.flow.methods[index]);
    let events =
        || method.events.iter().map(|id| (id, &flow.events[id])).filter(|it| it.1.value_kind == ValueKind::Reference);
    let calls = Calls::of(sites, index);
    let nullability = Nullability::of(flow, method, &calls);
    let may_be_null = |event: Option<EventId>, value| {
        nullability.admits(value) && event.is_none_or(|it| untested.binary_search(&it).is_ok())
    };
    let mut sinks = calls.sinks(&may_be_null);
    sinks.extend(
        untested
            .iter()
            .filter(|&&id| nullability.admits(flow.events[id].value))
            .filter_map(|&id| sink(sites, index, id)),
    );
    let mut crashing_at_once = FxHashMap::default();
    for crash in crashes.iter().filter(|crash| nullability.admits(crash.value)) {
        let site = crash.site(sites, index);
        match (flow.values[flow.root(crash.value)], site.line) {
            (Value::Event(id), Some(line)) if crash.follows_at_once(sites, id) => _ = crashing_at_once.insert(id, line),
            _ => sinks.push(Sink {
                at: crash.at,
                value: crash.value,
                site,
                observe: |from, site| Observing::Crash { from, site },
            }),
        }
    }

    let checked = events()
        .filter(|&(id, event)| is_source(event) && (sites.is_reported(id) || crashing_at_once.contains_key(&id)));
    let uses = sinks.iter().map(|it| (it.value, it.at)).chain(checked.map(|(_, it)| (it.value, it.at)));
    let shadows = Shadows::assign(flow, method, &nullability, uses);
    let carrier = |value| shadows.carrier(value, |offset| sites.literal(index, offset));

    let mut observations = calls.observations(&shadows, &sinks);
    observations.extend(events().filter_map(|(id, event)| {
        let does = match event.target {
            TargetRef::ReferenceResult(_) if sites.is_reported(id) => {
                Observing::Reference { site: sites.of_event(index, id) }
            }
            TargetRef::Parameter(parameter) => Observing::Parameter {
                index: parameter,
                into: shadows.of(event.value)?,
                site: sites.of_event(index, id),
            },
            TargetRef::Field(_) | TargetRef::ArrayComponent if is_source(event) => {
                Observing::Read { into: shadows.of(event.value)?, site: sites.of_event(index, id) }
            }
            _ => return None,
        };
        Some(Observation { at: event.at, does })
    }));
    let lines = FxHashMap::from_iter(
        crashing_at_once.into_iter().map(|(id, line)| ((flow.events[id].at, shadows.of(flow.events[id].value)), line)),
    );
    for Observation { at, does } in observations.iter_mut().filter(|_| !lines.is_empty()) {
        if let Observing::Parameter { site, into, .. }
        | Observing::Read { site, into }
        | Observing::Result { site, into, .. }
        | Observing::Element { site, into } = does
        {
            site.crashes_in = lines.get(&(*at, Some(*into))).copied();
        }
    }
    observations.extend(sinks.into_iter().filter_map(|Sink { at, value, site, observe }| {
        Some(Observation { at, does: observe(carrier(value)?, site) })
    }));
    observations.extend(shadows.copies(&carrier));
    observations
}

/// Whether the value comes into the method here.
fn is_source(event: &FlowEvent) -> bool {
    !matches!(event.at, InjectionPoint::Before(_))
}

fn sink(sites: &Sites, index: usize, id: EventId) -> Option<Sink> {
    let (flow, event) = (sites.unit.flow, &sites.unit.flow.events[id]);
    let (mut at, mut site) = (event.at, None);
    let observe: fn(_, _) -> _ = match event.kind {
        FlowKind::MethodReturn => |from, site| Observing::Return { from, site },
        // A constructor stores what its class has captured before it calls `super(...)`.
        FlowKind::FieldWrite if event.receiver == ValueId::UNTRACKED && sites.is_own_instance_field(event) => {
            at = InjectionPoint::After(flow.methods[index].super_call.filter(|&call| Some(call) > event.at.offset())?);
            site.insert(sites.of_event(index, id)).traits.retain(|&it| it != SiteTrait::Checked);
            |from, site| Observing::EarlyWrite { from, site }
        }
        FlowKind::FieldWrite | FlowKind::ArrayStore => |from, site| Observing::Write { from, site },
        FlowKind::LocalStore if sites.is_reported(id) => step,
        _ => return None,
    };
    Some(Sink { at, value: event.value, site: site.unwrap_or_else(|| sites.of_event(index, id)), observe })
}

fn step(from: Carrier, site: TrailSite) -> Observing {
    let into = if let Carrier::Shadow(shadow) = from { Some(shadow) } else { None };
    Observing::Step { from, site, into }
}

/// With those of the method's checks.
fn bytes(sites: &Sites, index: usize, observations: &[Observation]) -> usize {
    let (flow, method) = (sites.unit.flow, &sites.unit.flow.methods[index]);
    let shadows = observations.iter().flat_map(|it| it.does.shadows()).max().map_or(0, |last| usize::from(last) + 1);
    let keeps = |it: &&Observation| matches!(&it.does, Observing::CallStart { keeps } if !keeps.is_empty());
    let keeping = FxHashSet::from_iter(observations.iter().filter(keeps).filter_map(|it| it.at.offset()));
    let moved = flow.calls[method.calls.clone()].iter().filter(|call| keeping.contains(&call.offset));
    let moved: usize = moved.map(|call| call.arguments.len() + 1).sum();
    let own =
        observations.len() * BYTES_PER_OBSERVATION + shadows * BYTES_PER_SHADOW + moved * BYTES_PER_LATER_ARGUMENT;
    let factor = if method.locals + shadows + SPARE_LOCALS > usize::from(u8::MAX) { WIDE_FACTOR } else { 1 };
    own * factor + sites.planned_in(Some(index)) * BYTES_PER_CHECK
}

/// A table holds over a hundred sites, unless their names are long. A frame names the class of each parameter.
fn constants(observations: &[Observation], parameters: usize) -> usize {
    if observations.is_empty() { 0 } else { CONSTANTS_PER_TEXT * (1 + observations.len() / 16 + parameters) }
}
