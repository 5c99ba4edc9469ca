//! Tells from declarations alone whether a class could need a check. The code of the others is never parsed.

use std::cell::LazyCell;

use nullrtc_ir::{ClassDecl, Demand, MethodRole, ValueKind, package_of};

use crate::checker::{Position, SignaturePart, Usage};
use crate::options::{Mode, TargetKind};
use crate::policy::Policy;
use crate::resolution::{Class, Method};

/// How much is recorded beside the checks. The checks are the same at each level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What the backend needs. A check may lack its line.
    Checks,
    /// Also lines, for a view of the source.
    Marks,
    /// Also lines, and the checks that were proved needless.
    Proofs,
    /// Every flow of every method, with the reason for its fate.
    Reasons,
}

pub(crate) fn demand<'s>(policy: Policy<'_, 's>, class: Class<'s>, detail: Detail) -> Demand {
    let has_contract = |position: Position<'_, 's>| {
        policy.checkers.all.iter().any(|checker| checker.contract(position.query(0, Usage::Write)).binds())
    };
    let guards_a_field = LazyCell::new(|| class.all_fields().any(|field| has_contract(Position::Field(field))));
    let has_component_contract = |method| class.components.is_some() && has_contract(Position::Return(method));
    let can_change = policy.left_alone(class).is_none();
    let may_need_check = |method: Method<'s>| {
        policy.options.mode == Mode::Global
            || policy.checkers.is_checked(method)
            || method.has_annotated_code
            || *guards_a_field
            || has_component_contract(method)
            || SignaturePart::all(method)
                .map(|part| part.of(method))
                .any(|part| !part.ty().annotations.is_empty() && has_contract(part))
    };
    let methods =
        class.all_methods().filter(|method| method.has_code && !matches!(method.role, MethodRole::Bridge { .. }));
    // All or none, since what one method does with a value may excuse a check in another.
    let trails = policy.follows(class).is_some();
    let is_needed = detail == Detail::Reasons || trails || can_change && methods.clone().any(may_need_check);
    Demand {
        methods: methods.filter(|_| is_needed).map(|method| method.id).collect(),
        integers: policy.checkers.all.iter().any(|checker| checker.value_kind == ValueKind::Integer),
        all_lines: trails || detail != Detail::Checks,
        trails,
        receivers: policy.options.lifecycle,
        bare_locals: detail == Detail::Reasons || policy.options.defaults.checked.has(TargetKind::Local),
    }
}

pub(crate) fn is_in_bare_package(policy: Policy, class: &ClassDecl) -> bool {
    let options = policy.options;
    let around = || [policy.env.source.module_of(class), policy.env.source.package_of(class)].into_iter().flatten();
    options.mode == Mode::Standard
        && options.trails.is_none()
        && !options.checked.iter().any(|pattern| pattern.may_match_in(package_of(&class.name)))
        && around().all(|info| info.annotations.is_empty())
}
