//! `--lifecycle`: requires a complete object of a class's receivers, of its arguments of its own type, and at the end
//! of its constructors. It plans nothing for a class whose constructors it cannot follow.

use nullrtc_ir::{
    Access, Annotation, ClassFlow, Delegation, FlowEvent, FlowKind, Leaf, MethodFlow, PropertyRequirement, TargetRef,
};

use super::framework_fields::FrameworkFields;
use super::requirement::{Requirement, Site};
use super::unit::Unit;
use crate::checker::{Cause, LifecycleSemantics, Verdict};
use crate::external::class_name;
use crate::policy::{MethodPolicy, Policy, Suppressions};
use crate::resolution::{Declaration, Field, Method};

/// Each step of a `this(...)` chain costs the object a field.
const LONGEST_CHAIN: usize = 32;

/// How a class's objects are built.
pub(crate) struct Construction<'s> {
    pub(crate) property: PropertyRequirement,
    pub(crate) fields: Vec<Field<'s>>,
    /// For each method of the flow, if it is a constructor.
    pub(crate) constructors: Vec<Option<Constructor>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Constructor {
    /// How many `this(...)` calls lie between it and `super(...)`.
    pub(crate) depth: u8,
    pub(crate) is_exempt: bool,
}

pub(crate) fn lifecycle<'a, 's>(
    unit: &Unit<'a, 's>,
    policy: Policy<'_, 's>,
    suppressions: &Suppressions,
    mut requirements: Vec<Requirement<'a>>,
) -> (Option<Construction<'s>>, Vec<Requirement<'a>>) {
    let mut checkers = policy.checkers.all.iter().enumerate();
    let with_semantics = checkers.find_map(|(place, checker)| Some((place, checker.resolver.lifecycle()?)));
    let Some((checker, semantics)) = with_semantics.filter(|_| is_tracked(unit, policy)) else {
        return (None, requirements);
    };
    let Some(construction) = construction(unit, policy, suppressions, semantics) else { return (None, requirements) };
    for (index, method, code) in unit.methods() {
        for id in method.events.iter() {
            let event = &unit.flow.events[id];
            if let Some(cause) = demand_on(event, code.method, construction.constructors[index], semantics) {
                let mut verdict = Verdict::free(cause);
                if let Cause::Construction = cause {
                    verdict.contract.add(construction.property);
                }
                requirements.push(Requirement {
                    site: Site::Event { method: index as u32, event: id },
                    kind: event.kind,
                    checker,
                    verdict,
                    promise: None,
                });
            }
        }
    }
    requirements.sort_by_key(|requirement| requirement.site);
    (Some(construction), requirements)
}

fn is_tracked<'s>(unit: &Unit<'_, 's>, policy: Policy<'_, 's>) -> bool {
    let (options, class) = (policy.options, unit.class);
    options.lifecycle
        && !options.public_only
        && !options.disabled.contains(&FlowKind::ConstructorEnter)
        && unit.left_alone.is_none()
        && class.components.is_none()
        && !class.access.any(Access::INTERFACE)
        && policy.checkers.is_checked_class(class)
}

fn construction<'s>(
    unit: &Unit<'_, 's>,
    policy: Policy<'_, 's>,
    suppressions: &Suppressions,
    semantics: &dyn LifecycleSemantics<'s>,
) -> Option<Construction<'s>> {
    let framework = FrameworkFields::of(unit, policy);
    let is_suppressed = |field: &Field<'s>| {
        suppressions.find(Declaration::Field(*field).member(), FlowKind::ConstructorCommit, None).is_some()
    };
    let is_required = |field: &Field<'s>| {
        !field.decl.access.any(Access::STATIC)
            && semantics.requires(*field)
            && !framework.fills(*field)
            && !is_suppressed(field)
    };
    let fields: Vec<_> = unit.class.all_fields().filter(is_required).collect();
    if fields.is_empty() {
        return None;
    }
    let constructor = |(_, method, code): (usize, &MethodFlow, MethodPolicy<'s>)| {
        if !code.method.is_constructor() {
            return Some(None);
        }
        // A generated constructor without arguments, as Lombok's, is there for a framework that sets the fields later.
        let is_exempt = semantics.exempts(code.method)
            || policy.env.generated(code.method).is_some() && code.method.parameters.is_empty();
        let depth = chain_depth(unit, method).filter(|_| hook_bytes(unit.flow, method) <= method.byte_room)?;
        Some(Some(Constructor { depth, is_exempt }))
    };
    Some(Construction {
        property: semantics.property(),
        fields,
        constructors: unit.methods().map(constructor).collect::<Option<_>>()?,
    })
}

fn chain_depth(unit: &Unit, constructor: &MethodFlow) -> Option<u8> {
    let mut delegation = constructor.delegation;
    for depth in 0..LONGEST_CHAIN {
        let next = match delegation {
            Delegation::Super | Delegation::None => return Some(depth as u8),
            Delegation::Unclear => return None,
            Delegation::This(next) => unit.class.decl.method("<init>", unit.flow.members[next].descriptor)?,
        };
        delegation = unit.flow.methods[unit.flow.place_of(next)?].delegation;
    }
    None
}

/// `Construction` if the event needs a complete object, or why one that might does not.
fn demand_on<'s>(
    event: &FlowEvent,
    method: Method<'s>,
    constructor: Option<Constructor>,
    semantics: &dyn LifecycleSemantics<'s>,
) -> Option<Cause<'s>> {
    let is_boundary = constructor.is_none() && !method.access.any(Access::PRIVATE | Access::SYNTHETIC);
    let unless_lifted = |lifting: Option<&'s Annotation>| {
        Some(lifting.map_or(Cause::Construction, |annotation| Cause::Annotated(&annotation.name)))
    };
    match (event.kind, event.target) {
        (FlowKind::ConstructorCommit, _) => Some(if constructor?.is_exempt {
            Cause::Exempt("a framework calls this constructor, and sets the fields later")
        } else {
            Cause::Construction
        }),
        (FlowKind::BoundaryReceiverUse, _) if is_boundary => {
            unless_lifted(method.decl().extras().receiver.iter().find(|annotation| semantics.lifts(annotation)))
        }
        (FlowKind::MethodParameter, TargetRef::Parameter(index)) if is_boundary => {
            let ty = &method.parameters()[usize::from(index)].ty;
            let lifting = ty.annotations.iter().map(|on| &on.annotation).find(|annotation| semantics.lifts(annotation));
            unless_lifted(lifting).filter(|_| {
                ty.dimensions == 0 && (ty.leaf == Leaf::OwnClass || class_name(ty) == Some(&method.class.name))
            })
        }
        _ => None,
    }
}

/// How much code the hooks of a constructor take.
pub(super) fn hook_bytes(flow: &ClassFlow, method: &MethodFlow) -> usize {
    flow.events[method.events].iter().filter(|event| event.kind.is_hook()).map(|event| event.kind.bytes()).sum()
}
