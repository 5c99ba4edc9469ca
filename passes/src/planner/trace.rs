//! Puts what the stages recorded into words. It decides nothing.

use nullrtc_ir::{
    Basis, EventId, EventTrace, FlowKind, InjectionPoint, MemberName, MemberRef, MethodTrace, Stage, TargetRef, Value,
    ValueId, dotted, readable_method,
};

use super::analysis::{Analysis, TANGLED};
use super::chain::chain;
use crate::checker::{Cause, SignaturePart};
use crate::resolution::Method;
use crate::stages::assemble::locate;
use crate::stages::messages::unnamed;
use crate::stages::requirement::{Outcome, Requirement, Site};

impl Analysis<'_, '_> {
    /// It covers the methods that were lowered, which with [`Detail::Reasons`](crate::Detail) are all.
    pub fn trace(&self, stage: Stage) -> Vec<MethodTrace> {
        trace(self, stage)
    }
}

fn trace(analysis: &Analysis, stage: Stage) -> Vec<MethodTrace> {
    let Analysis { unit, obligations, .. } = analysis;
    let mut methods: Vec<_> =
        unit.methods().map(|(index, _, code)| heading(code.method, notes(analysis, index, stage))).collect();
    let first_bridge = methods.len();
    if stage > Stage::Events {
        methods.extend(obligations.bridges.iter().map(|bridge| {
            let inherits = format!("a bridge, if it gets a check, to {}", qualified(bridge.inherited));
            heading(
                bridge.inherited,
                [inherits]
                    .into_iter()
                    .chain(bridge.sources.iter().map(|&source| format!("implements {}", qualified(source))))
                    .collect(),
            )
        }));
    }

    if stage == Stage::Events {
        for (index, flow, _) in unit.methods() {
            let row = |event: EventId| {
                let (site, event) = (Site::Event { method: index as u32, event }, &unit.flow.events[event]);
                row(analysis, site, event.kind, origin(analysis, event.value))
            };
            methods[index].events = flow.events.iter().map(row).collect();
        }
    }
    for (index, requirement) in
        analysis.requirements.iter().enumerate().filter(|(_, requirement)| is_shown(analysis, requirement, stage))
    {
        let method = match requirement.site {
            Site::Event { method, .. } => method as usize,
            Site::Bridge { bridge, .. } => first_bridge + bridge as usize,
        };
        methods[method].events.push(decision(analysis, index, stage));
    }
    for (index, flow, _) in unit.methods().filter(|_| stage == Stage::Types) {
        methods[index].events.extend(flow.events.iter().filter_map(|event| {
            let site = Site::Event { method: index as u32, event };
            Some(row(analysis, site, unit.flow.events[event].kind, format!("from {}", chain(analysis, site, 0)?)))
        }));
    }
    if matches!(stage, Stage::Policy | Stage::Plan) {
        unit.methods().for_each(|(index, ..)| methods[index].events.extend(unasked(analysis, index)));
    }
    methods
        .iter_mut()
        .for_each(|method| method.events.sort_by_key(|event| (event.at == InjectionPoint::Exit, event.at.offset())));
    methods.retain(|method| stage == Stage::Plan || !method.events.is_empty() || !method.notes.is_empty());
    methods
}

/// The flows that the policy refused before any checker was asked.
fn unasked(analysis: &Analysis, index: usize) -> impl Iterator<Item = EventTrace> {
    let Analysis { unit, policy, requirements, .. } = analysis;
    unit.flow.methods[index].events.iter().filter_map(move |id| {
        let (site, event) = (Site::Event { method: index as u32, event: id }, &unit.flow.events[id]);
        let is_unasked =
            !matches!(event.target, TargetRef::Receiver | TargetRef::Argument { .. } | TargetRef::ReferenceResult(_))
                && requirements.binary_search_by_key(&site, |it| it.site).is_err();
        let rule = policy.refuses(unit.policies[index], event.kind).filter(|_| is_unasked)?;
        Some(EventTrace {
            reasons: vec![rule.describe(analysis.suppressions)],
            ..row(analysis, site, event.kind, "not checked".into())
        })
    })
}

/// A stage shows the flows that it has something to say about.
fn is_shown(analysis: &Analysis, requirement: &Requirement, stage: Stage) -> bool {
    let is_lifecycle = matches!(requirement.verdict.cause, Cause::Construction)
        || locate(&analysis.unit, requirement.site).1 == TargetRef::Receiver;
    match stage {
        Stage::Events | Stage::Obligations | Stage::Types => false,
        Stage::Targets => {
            requirement.promise.is_some()
                || requirement.kind == FlowKind::LocalStore
                || matches!(requirement.kind.basis(), Basis::ArrayType | Basis::TypeArgument)
        }
        Stage::Contracts => !is_lifecycle,
        Stage::Lifecycle => is_lifecycle,
        Stage::Policy | Stage::Elide => requirement.verdict.binds(),
        Stage::Plan => true,
    }
}

fn decision(analysis: &Analysis, index: usize, stage: Stage) -> EventTrace {
    let requirement = &analysis.requirements[index];
    let contract = match requirement.verdict.contract.iter().map(|property| property.name()).collect::<Vec<_>>() {
        _ if !requirement.verdict.binds() && analysis.policy.checkers.all.len() > 1 => {
            format!("no {} contract", analysis.policy.checkers.all[requirement.checker].name)
        }
        names if names.is_empty() => "no contract".into(),
        names => names.join(" and "),
    };
    let outcome = match stage {
        Stage::Policy => analysis.enforced[index],
        Stage::Elide => analysis.elided[index],
        Stage::Plan => analysis.fitted[index],
        _ => {
            return EventTrace {
                reasons: vec![requirement.verdict.to_string()],
                ..row(analysis, requirement.site, requirement.kind, contract)
            };
        }
    };
    let (finding, fate) = match outcome {
        Outcome::Planned => ("checked", None),
        Outcome::Free => ("not checked", None),
        Outcome::Refused(rule) => ("not checked", Some(rule.describe(analysis.suppressions))),
        Outcome::Proved(proof) => ("elided", Some(format!("proved by {proof}"))),
        Outcome::Dropped(limit) => ("dropped", Some(limit.describe().into())),
    };
    let is_typed = stage == Stage::Plan && requirement.kind.basis() == Basis::TypeArgument;
    let chain = is_typed
        .then(|| chain(analysis, requirement.site, requirement.checker))
        .flatten()
        .map(|it| format!("by way of {it}"));
    let because = (stage == Stage::Plan).then(|| format!("{contract}: {}", requirement.verdict));
    EventTrace {
        reasons: because.into_iter().chain(chain).chain(fate).collect(),
        ..row(analysis, requirement.site, requirement.kind, finding.into())
    }
}

fn row(analysis: &Analysis, site: Site, kind: FlowKind, finding: String) -> EventTrace {
    let (unit, messages) = (&analysis.unit, analysis.messages());
    let (at, target, line) = locate(unit, site);
    let named = target.map(|member| format!("{}.{}", unit.flow.members[member].class, unit.flow.members[member].name));
    let (id, subject) = match site {
        Site::Bridge { bridge, part: SignaturePart::Parameter(index) } => {
            (None, unnamed(analysis.obligations.bridges[bridge as usize].inherited, index).into())
        }
        Site::Bridge { .. } => (None, named.to_string()),
        Site::Event { method, event: id } => {
            let (flow, method, event) =
                (&unit.flow.methods[method as usize], unit.policies[method as usize].method, &unit.flow.events[id]);
            let subject = match target {
                TargetRef::Parameter(index) if !method.parameters()[usize::from(index)].written => {
                    format!("hidden parameter {index}")
                }
                TargetRef::Parameter(index) => messages.parameter(flow, method, index).into(),
                TargetRef::Local { .. } => messages.local(event).into(),
                TargetRef::ArrayComponent => format!("an element of {}", messages.array(flow, method, event)),
                _ => named.to_string(),
            };
            (Some(id.to_string()), subject)
        }
    };
    let member =
        target.member().map(|&member| unit.flow.members[member]).map(|MemberRef { class, name, descriptor }| {
            MemberName { class: class.into(), name: name.into(), descriptor: descriptor.into() }
        });
    EventTrace { id, kind, at, line, subject, member, finding, reasons: Vec::new() }
}

fn notes(analysis: &Analysis, index: usize, stage: Stage) -> Vec<String> {
    let (code, flow) = (analysis.unit.policies[index], &analysis.unit.flow.methods[index]);
    let mut notes = Vec::from_iter(flow.entry_only.then(|| TANGLED.to_owned()));
    if matches!(stage, Stage::Obligations | Stage::Plan) {
        let verb = if code.method.is_lambda() { "implements" } else { "overrides" };
        notes.extend(analysis.obligations.sources[index].iter().map(|&source| format!("{verb} {}", qualified(source))));
    }
    let constructor =
        analysis.construction.as_ref().and_then(|construction| Some((construction, construction.constructors[index]?)));
    if let (Stage::Lifecycle | Stage::Plan, Some((construction, constructor))) = (stage, constructor) {
        let fields: Vec<_> = construction.fields.iter().map(|field| field.name()).collect();
        notes.push(format!(
            "constructor-enter at depth {} of its this(...) chain; required fields: {}",
            constructor.depth,
            fields.join(", ")
        ));
    }
    notes
}

fn heading(method: Method, notes: Vec<String>) -> MethodTrace {
    MethodTrace {
        name: method.name().into(),
        descriptor: method.descriptor().into(),
        lambda_in: method.lambda_in(),
        host_descriptor: method.is_lambda().then(|| method.host().descriptor().into()),
        notes,
        events: Vec::new(),
    }
}

fn qualified(method: Method) -> String {
    format!("{}.{}", dotted(&method.class.name), readable_method(method.name(), method.descriptor()))
}

fn origin(analysis: &Analysis, value: ValueId) -> String {
    let flow = analysis.unit.flow;
    let root = flow.root(value);
    match flow.values[root] {
        _ if root == ValueId::UNTRACKED => "untracked".into(),
        Value::Null => format!("{root}, null"),
        Value::Object(proof) | Value::Like { proof, .. } => format!("{root}, an object by {proof}"),
        Value::NewArray => format!("{root}, a new array"),
        Value::Event(event) => format!("{root}, from {event}"),
        Value::Merged => format!("{root}, from several paths"),
        Value::Unknown | Value::Stored { .. } | Value::Cast { .. } => root.to_string(),
    }
}
