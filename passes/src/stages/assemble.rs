//! The `plan` stage: writes the checks that are left as actions.

use nullrtc_ir::{
    Access, BridgePlan, ClassPlan, ConstructionPlan, FlowKind, InjectionPoint, InstrumentationAction, LifecycleHook,
    MemberId, MemberName, MemberRef, MethodFlow, MethodPlan, Name, Observation, Observing, ProvedCheck, RequiredField,
    TargetRef, ValueCheck, Visibility, format_name,
};

use super::demand::Detail;
use super::lifecycle::{Construction, Constructor};
use super::messages::Messages;
use super::requirement::{Outcome, Requirement, Site, by_method};
use super::unit::Unit;
use crate::checker::{Checkers, Property, SignaturePart};
use crate::resolution::{Class, Declaration, Method};

pub(crate) fn assemble(
    messages: &Messages,
    checkers: &Checkers,
    detail: Detail,
    construction: Option<&Construction>,
    requirements: &[Requirement],
    outcomes: &[Outcome],
    observations: &[Vec<Observation>],
) -> ClassPlan {
    let unit = messages.unit;
    // State that no check reads is not worth its fields.
    let construction = construction.filter(|construction| {
        let mut planned = requirements.iter().zip(outcomes).filter(|(_, outcome)| **outcome == Outcome::Planned);
        planned.any(|(requirement, _)| requirement.verdict.contract.requires(construction.property))
    });
    let mut runs = by_method(requirements).map(|(first, run)| (run, &outcomes[first..][..run.len()])).peekable();
    let mut plan = ClassPlan { construction: construction.map(construction_plan), ..ClassPlan::default() };
    plan.methods.reserve(unit.policies.len());
    for (index, flow, code) in unit.methods() {
        let (run, outcomes) = runs.next_if(|(run, _)| run[0].site.method() == Some(index)).unwrap_or_default();
        let observations = observations.get(index).map_or(&[][..], Vec::as_slice);
        if run.is_empty() && construction.is_none() && observations.is_empty() {
            continue;
        }
        let (mut actions, proved) = checks(messages, checkers, detail, run, outcomes);
        if let Some(constructor) = construction.and_then(|construction| construction.constructors[index]) {
            actions.extend(hooks(unit, flow, constructor, run, outcomes));
        }
        actions.sort_by_key(place_in_code);
        if !observations.is_empty() {
            actions.extend(observations.iter().map(|it| InstrumentationAction::Observe(Box::new(it.clone()))));
            actions.sort_by_key(|action| (place_in_code(action), turn(action)));
        }
        if !actions.is_empty() || !proved.is_empty() {
            plan.methods.push(MethodPlan { actions, proved, ..method_heading(code.method) });
        }
    }
    for (run, outcomes) in runs {
        let (actions, _) = checks(messages, checkers, detail, run, outcomes);
        if let (Site::Bridge { bridge, .. }, false) = (run[0].site, actions.is_empty()) {
            plan.bridges.push(bridge_plan(
                unit.class,
                messages.obligations.bridges[bridge as usize].inherited,
                actions,
            ));
        }
    }
    plan
}

/// A plan for `method` with nothing in it.
pub(super) fn method_heading(method: Method) -> MethodPlan {
    MethodPlan {
        name: method.name().into(),
        descriptor: method.descriptor().into(),
        lambda_in: method.lambda_in(),
        host_descriptor: method.is_lambda().then(|| method.host().descriptor().into()),
        overloaded: is_overloaded(method.host()),
        ..MethodPlan::default()
    }
}

/// Where a requirement's check would sit, and on what.
pub(crate) fn locate(unit: &Unit, site: Site) -> (InjectionPoint, TargetRef<MemberId>, Option<u16>) {
    match site {
        Site::Bridge { part: SignaturePart::Parameter(index), .. } => {
            (InjectionPoint::Entry, TargetRef::Parameter(index), None)
        }
        Site::Bridge { part: SignaturePart::Return, .. } => (InjectionPoint::Exit, TargetRef::Return, None),
        Site::Event { method, event } => {
            let event = &unit.flow.events[event];
            (
                event.at,
                event.target,
                unit.flow.line(&unit.flow.methods[method as usize], event.at.offset().unwrap_or(0)),
            )
        }
    }
}

fn checks(
    messages: &Messages,
    checkers: &Checkers,
    detail: Detail,
    run: &[Requirement],
    outcomes: &[Outcome],
) -> (Vec<InstrumentationAction>, Vec<ProvedCheck>) {
    let mut actions = Vec::with_capacity(outcomes.iter().filter(|&&outcome| outcome == Outcome::Planned).count());
    let mut proved = Vec::new();
    for (requirement, &outcome) in run.iter().zip(outcomes).filter(|(requirement, _)| !requirement.kind.is_hook()) {
        let proof = match outcome {
            Outcome::Planned => None,
            Outcome::Proved(proof) if matches!(detail, Detail::Proofs | Detail::Reasons) => Some(proof),
            _ => continue,
        };
        for check in checkers.required_by(&requirement.verdict).map(|it| value_check(messages, requirement, it)) {
            match proof {
                None => actions.push(InstrumentationAction::Check(check)),
                Some(proof) => {
                    let ValueCheck { kind, target, require, line, message, promise, variable, .. } = check;
                    let proof = format_name!("{proof}");
                    proved.push(ProvedCheck { kind, target, require, line, message, promise, variable, proof });
                }
            }
        }
    }
    (actions, proved)
}

pub(super) fn value_check(messages: &Messages, requirement: &Requirement, property: &Property) -> ValueCheck {
    let (unit, kind) = (messages.unit, requirement.kind);
    let (at, target, line) = locate(unit, requirement.site);
    let has_path = property.recipe.takes_site_key() && (property.means_object || property.scans.is_some());
    ValueCheck {
        kind,
        target: target.map(|member| qualified(unit.flow.members[member])),
        require: Name::const_new(property.requirement.name()),
        at,
        line,
        blame: kind.blame_at(at),
        message: messages.of(requirement, property),
        promise: promise(messages, requirement),
        variable: variable(unit, requirement.site),
        path: has_path.then(|| requirement.verdict.path()).flatten().map(|path| format_name!("{path}")),
    }
}

pub(super) fn qualified(member: MemberRef) -> Name {
    [member.class, ".", member.name].concat().into()
}

fn promise(messages: &Messages, requirement: &Requirement) -> Option<Box<MemberName>> {
    let holder = requirement.site.method().map(|index| Declaration::Method(messages.unit.policies[index].method));
    let MemberRef { class, name, descriptor } =
        requirement.verdict.declared_on.filter(|&it| Some(it) != holder)?.member()?;
    Some(Box::new(MemberName { class: class.into(), name: name.into(), descriptor: descriptor.into() }))
}

fn variable(unit: &Unit, site: Site) -> Option<Name> {
    let Site::Event { event, .. } = site else { return None };
    let event = Some(&unit.flow.events[event]).filter(|event| event.kind == FlowKind::LocalStore)?;
    unit.flow.stored_local(event)?.name.map(Name::from)
}

fn is_overloaded(method: Method) -> bool {
    let namesakes = method.class.methods_named(method.name()).map(|id| method.class.method(id));
    namesakes.filter(|it| !it.access.any(Access::BRIDGE)).count() > 1
}

fn hooks(
    unit: &Unit,
    flow: &MethodFlow,
    constructor: Constructor,
    run: &[Requirement],
    outcomes: &[Outcome],
) -> Vec<InstrumentationAction> {
    let Constructor { depth, is_exempt } = constructor;
    let verify = run
        .iter()
        .zip(outcomes)
        .any(|(requirement, &outcome)| requirement.kind == FlowKind::ConstructorCommit && outcome == Outcome::Planned);
    let hooks = unit.flow.events[flow.events].iter().filter_map(|event| match (event.kind, event.at) {
        (FlowKind::ConstructorEnter, _) => Some(LifecycleHook::Enter { depth, exempt: is_exempt }),
        (FlowKind::ConstructorCommit, InjectionPoint::Before(offset)) => {
            Some(LifecycleHook::Commit { offset, depth, verify })
        }
        _ => None,
    });
    hooks.map(InstrumentationAction::Hook).collect()
}

/// Events come in the order of their blocks, which is not quite that of the code.
fn place_in_code(action: &InstrumentationAction) -> Option<u16> {
    match action {
        InstrumentationAction::Check(check) => check.at.offset(),
        InstrumentationAction::Hook(LifecycleHook::Commit { offset, .. }) => Some(*offset),
        InstrumentationAction::Hook(LifecycleHook::Enter { .. }) => None,
        InstrumentationAction::Observe(observation) => observation.at.offset(),
    }
}

/// The order at one instruction. Each check comes right after the observation of its value, whose trail it takes.
fn turn(action: &InstrumentationAction) -> (bool, u16, bool) {
    const START: u16 = 1;
    const VALUES: u16 = 3;
    const LAST: u16 = u16::MAX;
    let is_after = |at| matches!(at, InjectionPoint::After(_));
    match action {
        InstrumentationAction::Hook(_) => (false, LAST, true),
        InstrumentationAction::Check(ValueCheck { at, target, .. }) => match *target {
            TargetRef::Parameter(index) | TargetRef::Argument { index, .. } => (false, VALUES + u16::from(index), true),
            _ => (is_after(*at), VALUES, true),
        },
        InstrumentationAction::Observe(observation) => {
            let turn = match (&observation.does, observation.at) {
                // A block starts with these, or has only its jump left.
                (Observing::Copy { .. }, InjectionPoint::Before(_))
                | (Observing::Watch | Observing::Reach { .. }, _) => 0,
                (Observing::Copy { .. } | Observing::Crash { .. }, _) => LAST,
                (Observing::CallStart { .. }, _) | (Observing::Fill { .. }, InjectionPoint::After(_)) => START,
                (Observing::Give { .. }, _) => START + 1,
                (Observing::Parameter { index, .. } | Observing::Argument { index, .. }, _) => {
                    VALUES + u16::from(*index)
                }
                (Observing::Open { .. } | Observing::Fill { .. } | Observing::SetField { .. }, _) => LAST,
                _ => VALUES,
            };
            (is_after(observation.at), turn, false)
        }
    }
}

fn construction_plan(construction: &Construction) -> ConstructionPlan {
    let fields = construction.fields.iter().map(|&field| RequiredField {
        name: field.name().into(),
        descriptor: field.descriptor().into(),
        message: Messages::of_unset(field),
    });
    ConstructionPlan { require: construction.property.name().into(), fields: fields.collect() }
}

fn bridge_plan(class: Class, inherited: Method, actions: Vec<InstrumentationAction>) -> BridgePlan {
    BridgePlan {
        name: inherited.name().into(),
        descriptor: inherited.descriptor().into(),
        visibility: if inherited.access.any(Access::PUBLIC) { Visibility::Public } else { Visibility::Protected },
        varargs: inherited.access.any(Access::VARARGS),
        signature: inherited.extras().signature.clone(),
        exceptions: inherited.extras().exceptions.clone(),
        inherited_from: Some(inherited.class.name.clone()),
        overloaded: !class.methods.named(inherited.name()).is_empty()
            || inherited.class.methods.named(inherited.name()).len() > 1,
        actions,
    }
}
