//! Lists where a method sends the values that it has not tested for null.

use nullrtc_ir::{
    Access, Callee, EventId, FlowEvent, MemberRef, Merge, MergeInputs, MethodUsage, Onward, Promise, Slot, TargetRef,
    UntestedFlow, Value, ValueId,
};
use rustc_hash::FxHashSet;

use super::crashes::Crash;
use super::is_source;
use super::sites::Sites;
use crate::checker::Position;
use crate::resolution::Method;

const TAKING_NULL: [&str; 7] = ["equals", "equalsIgnoreCase", "valueOf", "ofNullable", "orElse", "isInstance", "cast"];

/// `untested` are the events at which a value that may be null leaves the method, and `merges` those
/// that may bring a null.
pub(super) fn usage(
    sites: &Sites,
    index: usize,
    untested: &[EventId],
    crashes: &[Crash],
    merges: &[Merge],
) -> MethodUsage {
    let (flow, lowered) = (sites.unit.flow, &sites.unit.flow.methods[index]);
    let (method, line) =
        (sites.unit.policies[index].method, |offset: Option<u16>| flow.line(lowered, offset.unwrap_or(0)).unwrap_or(0));
    let leaving = untested.iter().filter_map(|&id| {
        let event = &flow.events[id];
        let onward = if may_be_refused(sites, event) { Onward::Unseen } else { Onward::To(slot(sites, index, id)?) };
        Some((event.value, onward, line(event.at.offset())))
    });
    let crashing = crashes.iter().map(|crash| (crash.value, Onward::Crash, line(crash.at.offset())));
    let captured = flow.calls[lowered.calls.clone()].iter().flat_map(|call| {
        let Callee::Lambda { body, skipped } = call.callee else { return Vec::new() };
        let into = |index| Onward::To(parameter(method.class.method(body), index));
        let values = call.arguments.iter().skip(skipped.into()).zip(0..=u8::MAX);
        values.map(|(&value, index)| (value, into(index), line(Some(call.offset)))).collect()
    });
    let (inputs, mut flows) = (MergeInputs::new(merges), Vec::new());
    for (value, onward, at) in leaving.chain(crashing).chain(captured) {
        let from = sources(sites, &inputs, value).filter_map(|id| Some((slot(sites, index, id)?, flow.events[id].at)));
        flows.extend(from.map(|(slot, read)| UntestedFlow(slot, line(read.offset()), onward.clone(), at)));
    }
    flows.extend(declared(sites, method).into_iter().map(|(from, to)| UntestedFlow(from, 0, to, line(None))));
    flows.sort_unstable();
    flows.dedup();
    let lines = flow.lines[lowered.lines.clone()].iter().map(|&(_, line)| line);
    let lines = (lines.clone().min().unwrap_or(0), lines.max().unwrap_or(0));
    MethodUsage { name: method.name().into(), descriptor: method.descriptor().into(), lines, probe: None, flows }
}

/// Whether the value goes to a method of the JDK that is not known to take null.
fn may_be_refused(sites: &Sites, event: &FlowEvent) -> bool {
    let TargetRef::Argument { method, .. } = event.target else { return false };
    let MemberRef { class, name, .. } = sites.unit.flow.members[method];
    let takes_null = class.starts_with("java/lang/StringBu")
        || class == "java/io/PrintStream"
        || class == "java/util/Objects"
        || class.ends_with("Exception")
        || TAKING_NULL.contains(&name);
    class.starts_with("java/") && !takes_null
}

/// The reads that `value` may come from.
fn sources(sites: &Sites, inputs: &MergeInputs, value: ValueId) -> impl Iterator<Item = EventId> {
    let flow = sites.unit.flow;
    let (mut pending, mut seen, mut found) = (vec![value], FxHashSet::default(), Vec::new());
    while let Some(value) = pending.pop().map(|value| flow.root(value)) {
        match flow.values[value] {
            Value::Event(id) if is_source(&flow.events[id]) => found.push(id),
            Value::Merged if seen.insert(value) => pending.extend(inputs.of(value)),
            _ => {}
        }
    }
    found.into_iter()
}

/// `None` for a place that is declared to take null, or is a type variable: whoever uses that must test it.
fn slot(sites: &Sites, index: usize, id: EventId) -> Option<Slot> {
    let (event, own): (&FlowEvent, _) = (&sites.unit.flow.events[id], sites.unit.policies[index].method);
    let slot = match (event.target, sites.unit.member(event)) {
        (TargetRef::Parameter(index), _) => parameter(own, index),
        (TargetRef::Return, _) => result(own),
        (_, Some(Ok(Position::Field(field)))) => Slot::field(&field.class.name, field.name()),
        (_, Some(Ok(Position::Parameter(callee, index)))) => parameter(callee, index),
        (_, Some(Ok(Position::Return(callee)))) => result(callee),
        _ if is_source(event) && sites.is_reported(id) => Slot::local(),
        _ => return None,
    };
    (sites.is_reported(id) || matches!(sites.promise_at(id), Promise::NonNull | Promise::Silent)).then_some(slot)
}

/// A call may reach an override, and a visible method or field hands its value to anyone.
fn declared<'s>(sites: &Sites<'_, '_, 's>, method: Method<'s>) -> Vec<(Slot, Onward)> {
    let above = sites.policy.env.overridden(method);
    let returns_object = method.descriptor().ends_with(';') || method.descriptor().contains(")[");
    let mut flows = Vec::new();
    for &overridden in above.iter() {
        let indices = (0..=u8::MAX).take(method.parameters().len());
        flows.extend(indices.map(|index| (parameter(overridden, index), Onward::To(parameter(method, index)))));
        flows.extend(returns_object.then(|| (result(method), Onward::To(result(overridden)))));
    }
    let is_visible = [method].iter().chain(above.iter()).any(|&it| sites.policy.is_visible(it.class, it.access));
    // The JDK's classes are not read, so a public method of any class may implement one of their methods.
    let may_implement =
        method.access.any(Access::PUBLIC) && method.class.interfaces.iter().any(|it| it.starts_with("java"));
    flows.extend((returns_object && (is_visible || may_implement)).then(|| (result(method), Onward::Api)));
    if sites.unit.policies.first().is_some_and(|first| first.method.id == method.id) {
        let fields = method.class.all_fields().filter(|it| sites.policy.is_visible(it.class, it.decl.access));
        flows.extend(fields.map(|field| (Slot::field(&field.class.name, field.name()), Onward::Api)));
    }
    flows
}

fn parameter(method: Method, index: u8) -> Slot {
    Slot::parameter(&method.class.name, method.name(), method.descriptor(), index)
}

fn result(method: Method) -> Slot {
    Slot::result(&method.class.name, method.name(), method.descriptor())
}
