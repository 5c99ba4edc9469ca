//! Finds the unchecked methods that a checked class inherits and answers for. Their class may not be ours to change,
//! so their checks go into an override that is added for the purpose.

use nullrtc_ir::{Access, FlowKind, MethodRole};
use rustc_hash::FxHashSet;

use super::requirement::{Requirement, Site};
use super::unit::Unit;
use crate::checker::{Cause, Checker, SignaturePart, Usage, Verdict};
use crate::options::TargetKind;
use crate::policy::Policy;
use crate::resolution::{Class, Method, Methods, PerClass};

pub(crate) struct Bridge<'s> {
    subtype: Class<'s>,
    pub(crate) inherited: Method<'s>,
    /// The nearest methods that it implements or overrides, as seen from the inheriting class.
    pub(crate) sources: Methods<'s>,
}

/// Remembers, from class to class, which superclasses have nothing to bridge.
#[derive(Default)]
pub(crate) struct BridgeFinder {
    passes_on_unchecked: PerClass<bool>,
}

impl BridgeFinder {
    /// Every method that could be bridged. Only those that get a check are.
    pub(super) fn find<'s>(&self, unit: &Unit<'_, 's>, policy: Policy<'_, 's>) -> Vec<Bridge<'s>> {
        let class = unit.class;
        let can_override = !class.access.any(Access::INTERFACE | Access::SYNTHETIC) && keeps_serial_version_uid(class);
        if unit.left_alone.is_some()
            || !can_override
            || !policy.checkers.is_checked_class(class)
            || !self.inherits_unchecked(policy, class)
        {
            return Vec::new();
        }
        let is_checked_interface = |other: Class<'s>| {
            other.access.any(Access::INTERFACE) && other.all_methods().any(|method| policy.checkers.is_checked(method))
        };
        if !adopts_all(policy) && !policy.env.ancestors(class).into_iter().any(is_checked_interface) {
            return Vec::new();
        }

        let mut hidden = FxHashSet::default();
        let superclasses = std::iter::successors(Some(class), |&below| policy.env.superclass(below));
        let visible = superclasses
            .flat_map(Class::all_methods)
            .filter(|method| hidden.insert((method.name(), method.descriptor())));
        let bridge = |inherited: Method<'s>| {
            let mut sources = policy.env.inherited_under_all_descriptors(class, inherited);
            sources.retain(|other| other.class.access.any(Access::INTERFACE));
            sources.extend(policy.env.overridden(inherited));
            Bridge { subtype: class, inherited, sources }
        };
        let candidates = visible.filter(|&method| method.class != class && can_be_bridged(policy, method)).map(bridge);
        candidates.filter(|bridge| adopts_all(policy) || !bridge.sources.is_empty()).collect()
    }

    fn inherits_unchecked<'s>(&self, policy: Policy<'_, 's>, class: Class<'s>) -> bool {
        let has_open_method = |above: Class<'s>| above.all_methods().any(|method| is_open(policy, method));
        let passes_on = |above| {
            self.passes_on_unchecked.get_or(above, || has_open_method(above) || self.inherits_unchecked(policy, above))
        };
        policy.env.superclass(class).is_some_and(passes_on)
    }
}

pub(super) fn requirements<'s>(policy: Policy<'_, 's>, bridges: &[Bridge<'s>]) -> Vec<Requirement<'s>> {
    let mut requirements = Vec::new();
    for (index, bridge) in bridges.iter().enumerate() {
        for part in SignaturePart::all(bridge.inherited) {
            let kind = if part == SignaturePart::Return { FlowKind::BridgeReturn } else { FlowKind::BridgeParameter };
            let value_kind = part.of(bridge.inherited).ty().value_kind(0);
            let site = Site::Bridge { bridge: index as u32, part };
            for (place, checker) in value_kind.into_iter().flat_map(|kind| policy.checkers.of_kind(kind)) {
                let verdict = contract(policy, checker, bridge, part);
                requirements.push(Requirement { site, kind, checker: place, verdict, promise: None });
            }
        }
    }
    requirements
}

fn contract<'s>(
    policy: Policy<'_, 's>,
    checker: &Checker<'s>,
    bridge: &Bridge<'s>,
    part: SignaturePart,
) -> Verdict<'s> {
    let own = checker.contract(part.of(bridge.inherited).query(0, Usage::Adopted));
    if !own.binds() && !own.can_inherit() {
        return own;
    }
    let promised = checker.inherited(policy.checkers, bridge.subtype, &bridge.sources, part, 0);
    let from_interface = promised.declared_on.is_some_and(|owner| owner.class().access.any(Access::INTERFACE));
    match (adopts_all(policy), promised.cause) {
        (true, Cause::Unannotated | Cause::Unchecked | Cause::Unreadable(_)) => own,
        (false, _) if promised.binds() && !from_interface => Verdict::free(Cause::Unannotated),
        _ => promised,
    }
}

/// Code that assumes a contract of each unchecked return assumes it of what it inherits, too.
fn adopts_all(policy: Policy) -> bool {
    policy.options.defaults.unchecked.has(TargetKind::Return)
}

fn can_be_bridged<'s>(policy: Policy<'_, 's>, method: Method<'s>) -> bool {
    let types = method.parameters().iter().map(|parameter| &parameter.ty).chain([&method.result]);
    is_open(policy, method)
        && method.name() != "finalize"
        && policy.env.generated(method).is_none()
        // A framework would look at the bridge, and no longer find them.
        && !types.flat_map(|ty| ty.declaration_annotations()).any(|annotation| policy.checkers.is_for_frameworks(annotation))
}

/// Whether it is unchecked, has a body, and can be overridden from any package.
fn is_open<'s>(policy: Policy<'_, 's>, method: Method<'s>) -> bool {
    method.is_virtual()
        && method.access.any(Access::PUBLIC | Access::PROTECTED)
        && !method.access.any(Access::FINAL | Access::ABSTRACT | Access::SYNTHETIC)
        && method.role == MethodRole::Ordinary
        && !policy.checkers.is_checked(method)
}

/// A bridge changes the default, so the old value is written down, unless another field has taken the name.
fn keeps_serial_version_uid(class: Class) -> bool {
    let mut namesakes = class.all_fields().filter(|field| field.name() == "serialVersionUID");
    namesakes.all(|field| {
        field.descriptor() == "J" && field.decl.access.any(Access::STATIC) && field.decl.access.any(Access::FINAL)
    })
}
