//! `--scan`: looks into the arrays and collections that a checked method takes and returns.

use nullrtc_ir::{
    ClassFlow, Contents, EventId, FlowEvent, FlowKind, MergeInputs, MethodFlow, Proof, PropertyRequirement, TargetRef,
    Value, ValueId, ValueKind, Variance,
};
use rustc_hash::FxHashSet;

use super::requirement::{Requirement, Site};
use super::unit::Unit;
use crate::checker::{Checker, Direction, Expectation, Expectations, Position, SignaturePart, Type, Usage, Verdict};
use crate::options::TargetKind;
use crate::policy::Policy;
use crate::resolution::Environment;

/// The methods by which code puts something into a collection, or takes out what should not be there.
const CHANGING: [&str; 14] = [
    "add",
    "addAll",
    "addFirst",
    "addLast",
    "set",
    "put",
    "putAll",
    "putIfAbsent",
    "replace",
    "replaceAll",
    "remove",
    "removeAll",
    "removeIf",
    "clear",
];

pub(crate) fn scan<'a, 's>(
    unit: &Unit<'a, 's>,
    policy: Policy<'_, 's>,
    mut requirements: Vec<Requirement<'a>>,
) -> Vec<Requirement<'a>> {
    let scans = Vec::from_iter(policy.checkers.properties.iter().filter_map(|it| Some((it.requirement, it.scans?))));
    if scans.is_empty() {
        return requirements;
    }
    for (place, checker) in policy.checkers.of_kind(ValueKind::Reference) {
        let expectations = checker.resolver.expectations(unit);
        for (index, method, code) in unit.methods().filter(|(.., code)| code.is_checked && !code.method.is_lambda()) {
            let passed_over = handled_containers(unit.flow, method, expectations.as_ref());
            for id in method.events.iter().filter(|id| !passed_over.contains(id)) {
                let part = match unit.flow.events[id].target {
                    TargetRef::Parameter(index) => SignaturePart::Parameter(index),
                    TargetRef::Return => SignaturePart::Return,
                    _ => continue,
                };
                let verdicts = scans.iter().filter_map(|&(scan, (contents, of_each))| {
                    of_contents(policy, checker, part.of(code.method), contents, of_each, scan)
                });
                let site = Site::Event { method: index as u32, event: id };
                requirements.extend(verdicts.map(|verdict| Requirement {
                    site,
                    kind: FlowKind::ElementScan,
                    checker: place,
                    verdict,
                    promise: None,
                }));
            }
        }
    }
    requirements.sort_by_key(|requirement| requirement.site);
    requirements
}

/// A verdict that requires `scan`, if the `contents` at `position` are declared to have the property `of_each`.
fn of_contents<'a, 's>(
    policy: Policy<'_, 's>,
    checker: &Checker<'s>,
    position: Position<'a, 's>,
    contents: Contents,
    of_each: PropertyRequirement,
    scan: PropertyRequirement,
) -> Option<Verdict<'a>> {
    let container = Type::of(position, Usage::Write, None);
    let inner = match position.ty().dimensions {
        0 if policy.options.defaults.checked.has(TargetKind::TypeArgument) => {
            type_argument(policy.env, checker, &container, contents)?
        }
        1.. if contents == Contents::Elements => container.element(&checker.passes_on()),
        _ => return None,
    };
    let (verdict, _) = checker.substituted(&inner, Direction::Out);
    verdict.contract.requires(of_each).then(|| Verdict { contract: scan.into(), ..verdict })
}

fn type_argument<'a, 's>(
    env: &Environment<'s>,
    checker: &Checker<'s>,
    container: &Type<'a, 's>,
    contents: Contents,
) -> Option<Type<'a, 's>> {
    let (class, index) = match contents {
        Contents::Elements => ("java/lang/Iterable", 0),
        Contents::Keys => ("java/util/Map", 0),
        Contents::Values => ("java/util/Map", 1),
    };
    // A value of the program's own class is never entered.
    container.class_name().filter(|name| name.starts_with("java/"))?;
    let bindings = container.seen_as(env, env.class_or_stand_in(class)?, &checker.passes_on())?;
    bindings.argument(index).filter(|(variance, _)| *variance != Variance::Super).map(|(_, ty)| ty.clone())
}

/// The parameters that the method stores into, or whose elements it tests, perhaps in a function that it passes.
fn handled_containers(
    flow: &ClassFlow,
    method: &MethodFlow,
    expectations: Option<&Expectations>,
) -> FxHashSet<EventId> {
    let handles = |id: EventId, event: &FlowEvent| match event.target {
        TargetRef::Argument { method, .. } => {
            CHANGING.contains(&flow.members[method].name) || flow.values[event.value] == Value::Object(Proof::Lambda)
        }
        _ if event.kind == FlowKind::ArrayStore => true,
        _ => event.kind.place().is_read() && expectations.is_some_and(|all| matches!(all[id], Expectation::Excused(_))),
    };
    let mut pending = Vec::from_iter(
        method.events.iter().filter(|&id| handles(id, &flow.events[id])).map(|id| flow.events[id].receiver),
    );
    let inputs = MergeInputs::new(&flow.merges[method.merges.clone()]);
    let (mut seen, mut handled) = (FxHashSet::<ValueId>::default(), FxHashSet::default());
    while let Some(value) = pending.pop().map(|value| flow.root(value)) {
        match flow.values[value] {
            _ if !seen.insert(value) => {}
            Value::Merged => pending.extend(inputs.of(value)),
            Value::Like { of, .. } => pending.push(of),
            Value::Event(event) if matches!(flow.events[event].target, TargetRef::Parameter(_)) => {
                handled.insert(event);
            }
            Value::Event(event) => pending.push(flow.events[event].receiver),
            _ => {}
        }
    }
    handled
}
