//! Picks the methods whose code could need a check, from declarations alone. The rest is never parsed.

use std::cell::LazyCell;

use nullrtc_ir::{ClassDecl, Demand, MethodRole, ValueKind, package_of};

use crate::checker::{Position, Usage};
use crate::context::Context;
use crate::decision::Door;
use crate::environment::{Class, Method};
use crate::options::{Mode, TargetKind};
use crate::planner::Detail;

pub(crate) fn demand<'s>(cx: &Context<'s>, class: Class<'s>, detail: Detail) -> Demand {
    let has_contract = |position: Position<'_, 's>| {
        cx.checkers.iter().any(|checker| checker.contract(cx, position.query(0, Usage::Write)).binds())
    };
    let guards_a_field = LazyCell::new(|| class.all_fields().any(|field| has_contract(Position::Field(field))));
    let can_change = cx.left_alone(class).is_none();
    let may_need_check = |method: Method<'s>| {
        cx.policy.options.mode == Mode::Global
            || cx.is_checked(method)
            || method.has_annotated_code
            || *guards_a_field
            || Door::all(method)
                .map(|door| door.of(method))
                .any(|door| !door.ty().annotations.is_empty() && has_contract(door))
    };
    let methods =
        class.all_methods().filter(|method| method.has_code && !matches!(method.role, MethodRole::Bridge { .. }));
    Demand {
        methods: methods
            .filter(|&method| detail == Detail::Reasons || can_change && may_need_check(method))
            .map(|method| method.id)
            .collect(),
        integers: cx.checkers.iter().any(|checker| checker.value_kind == ValueKind::Integer),
        all_lines: detail != Detail::Checks,
        receivers: cx.policy.options.lifecycle,
        bare_locals: detail == Detail::Reasons || cx.policy.options.defaults.checked.has(TargetKind::Local),
    }
}

pub(crate) fn is_in_bare_package(cx: &Context, class: &ClassDecl) -> bool {
    let options = &cx.policy.options;
    let around = || [cx.env.source.module_of(class), cx.env.source.package_of(class)].into_iter().flatten();
    options.mode == Mode::Standard
        && !options.checked.iter().any(|pattern| pattern.may_match_in(package_of(&class.name)))
        && around().all(|info| info.annotations.is_empty())
}
