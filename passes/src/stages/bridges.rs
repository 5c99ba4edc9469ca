//! Finds the unchecked methods that a checked class inherits and answers for. Their class may not be ours to change,
//! so their checks go into an override that is added for the purpose.

use nullrtc_ir::{Access, FlowKind, MethodRole};
use rustc_hash::FxHashSet;

use super::obligations::can_inherit;
use crate::checker::Usage;
use crate::context::{Checker, Context};
use crate::decision::{Door, Requirement, Site};
use crate::environment::{Class, Method, Methods};
use crate::options::TargetKind;
use crate::reason::{Cause, Verdict};
use crate::unit::Unit;

pub(crate) struct Bridge<'s> {
    heir: Class<'s>,
    pub(crate) inherited: Method<'s>,
    /// The nearest methods that it implements or overrides, as seen from the inheriting class.
    pub(crate) sources: Methods<'s>,
}

/// Every method that could be bridged. Only those that get a check are.
pub(super) fn bridges<'s>(unit: &Unit<'_, 's>) -> Vec<Bridge<'s>> {
    let (cx, class) = (unit.cx, unit.class);
    let can_override = !class.access.any(Access::INTERFACE | Access::SYNTHETIC) && keeps_serial_version_uid(class);
    if unit.left_alone.is_some() || !can_override || !cx.is_checked_class(class) || !inherits_unchecked(cx, class) {
        return Vec::new();
    }
    let is_checked_interface = |other: Class<'s>| {
        other.access.any(Access::INTERFACE) && other.all_methods().any(|method| cx.is_checked(method))
    };
    if !adopts_all(cx) && !cx.env.ancestors(class).into_iter().any(is_checked_interface) {
        return Vec::new();
    }

    let mut hidden = FxHashSet::default();
    let superclasses = std::iter::successors(Some(class), |&below| cx.env.superclass(below));
    let visible =
        superclasses.flat_map(Class::all_methods).filter(|method| hidden.insert((method.name(), method.descriptor())));
    let bridge = |inherited: Method<'s>| {
        let mut sources = cx.env.inherited_under_all_descriptors(class, inherited);
        sources.retain(|other| other.class.access.any(Access::INTERFACE));
        sources.extend(cx.env.overridden(inherited));
        Bridge { heir: class, inherited, sources }
    };
    let candidates = visible.filter(|&method| method.class != class && can_be_bridged(cx, method)).map(bridge);
    candidates.filter(|bridge| adopts_all(cx) || !bridge.sources.is_empty()).collect()
}

pub(super) fn requirements<'s>(cx: &Context<'s>, bridges: &[Bridge<'s>]) -> Vec<Requirement<'s>> {
    let mut requirements = Vec::new();
    for (index, bridge) in bridges.iter().enumerate() {
        for door in Door::all(bridge.inherited) {
            let kind = if door == Door::Return { FlowKind::BridgeReturn } else { FlowKind::BridgeParameter };
            let value_kind = door.of(bridge.inherited).ty().value_kind(0);
            let site = Site::Bridge { bridge: index as u32, door };
            for checker in cx.checkers.iter().filter(|checker| Some(checker.value_kind) == value_kind) {
                let verdict = contract(cx, checker, bridge, door);
                requirements.push(Requirement { site, kind, checker: checker.name, verdict });
            }
        }
    }
    requirements
}

fn contract<'s>(cx: &Context<'s>, checker: &Checker<'s>, bridge: &Bridge<'s>, door: Door) -> Verdict<'s> {
    let own = checker.contract(cx, door.of(bridge.inherited).query(0, Usage::Adopted));
    if !own.binds() && !can_inherit(&own) {
        return own;
    }
    let promised = checker.inherited(cx, bridge.heir, &bridge.sources, door, 0);
    let from_interface = promised.declared_on.is_some_and(|owner| owner.class.access.any(Access::INTERFACE));
    match (adopts_all(cx), promised.cause) {
        (true, Cause::Unannotated | Cause::Unchecked | Cause::Unreadable(_)) => own,
        (false, _) if promised.binds() && !from_interface => Verdict::free(Cause::Unannotated),
        _ => promised,
    }
}

/// Code that assumes a contract of each unchecked return assumes it of what it inherits, too.
fn adopts_all(cx: &Context) -> bool {
    cx.policy.options.defaults.unchecked.has(TargetKind::Return)
}

fn can_be_bridged<'s>(cx: &Context<'s>, method: Method<'s>) -> bool {
    let types = method.parameters().iter().map(|parameter| &parameter.ty).chain([&method.result]);
    is_open(cx, method)
        && method.name() != "finalize"
        && cx.generated(method).is_none()
        // A framework would look at the bridge, and no longer find them.
        && !types.flat_map(|ty| ty.declaration_annotations()).any(|annotation| cx.is_for_frameworks(annotation))
}

/// Whether it is unchecked, has a body, and can be overridden from any package.
fn is_open<'s>(cx: &Context<'s>, method: Method<'s>) -> bool {
    method.is_virtual()
        && method.access.any(Access::PUBLIC | Access::PROTECTED)
        && !method.access.any(Access::FINAL | Access::ABSTRACT | Access::SYNTHETIC)
        && method.role == MethodRole::Ordinary
        && !cx.is_checked(method)
}

fn inherits_unchecked<'s>(cx: &Context<'s>, class: Class<'s>) -> bool {
    let has_open_method = |above: Class<'s>| above.all_methods().any(|method| is_open(cx, method));
    let passes_on =
        |above| cx.passes_on_unchecked.get_or(above, || has_open_method(above) || inherits_unchecked(cx, above));
    cx.env.superclass(class).is_some_and(passes_on)
}

/// A bridge changes the default, so the old value is written down, unless another field has taken the name.
fn keeps_serial_version_uid(class: Class) -> bool {
    let mut namesakes = class.all_fields().filter(|field| field.name() == "serialVersionUID");
    namesakes.all(|field| {
        field.descriptor() == "J" && field.decl.access.any(Access::STATIC) && field.decl.access.any(Access::FINAL)
    })
}
