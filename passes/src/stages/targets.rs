//! Finds the contracts that follow from a value's type: those of array elements, and of type arguments.

use nullrtc_ir::{CastTo, ClassFlow, EventId, FlowEvent, FlowKind, Leaf, MethodFlow, TargetRef, Value};
use rustc_hash::FxHashMap;

use super::functions::FunctionTypes;
use super::obligations::Obligations;
use super::requirement::{Typed, all_of};
use super::types::{Origin, ReceiverTypes, Source, element_of};
use super::unit::Unit;
use crate::checker::{Cause, Checker, Direction, Position, SignaturePart, Type, Usage, Verdict};
use crate::policy::{MethodPolicy, Policy};
use crate::resolution::Method;

/// An event and a checker's place among all, with what that checker says of it. Sorted.
pub(crate) type TypedContracts<'a> = Vec<((EventId, usize), Typed<'a>)>;

pub(crate) fn targets<'a, 's>(
    unit: &Unit<'a, 's>,
    policy: Policy<'_, 's>,
    obligations: &Obligations<'s>,
    types: &ReceiverTypes<'a, 's>,
) -> TypedContracts<'a> {
    let mut contracts = Vec::new();
    for ((place, checker), receivers) in policy.checkers.all.iter().enumerate().zip(types) {
        let functions = FunctionTypes::of(unit, policy, checker, receivers);
        for (index, method, code) in unit.methods() {
            let flows = Flows { unit, policy, checker, code, sources: &obligations.sources[index] };
            let start = contracts.len();
            for (id, event) in method.events.iter().zip(&unit.flow.events[method.events]) {
                let typed = match (event.target, receivers.get(&id)) {
                    (TargetRef::ArrayComponent, Some(arrays)) => flows.of_element(event, arrays),
                    (_, Some(receivers)) => flows.of_member(event, receivers),
                    (_, None) => functions.contract(code, flows.sources, event),
                };
                contracts.extend(typed.map(|typed| ((id, place), typed)));
            }
            let is_annotated_cast =
                |id| matches!(unit.flow.values[id], Value::Cast { to: CastTo::AnnotatedType(_), .. });
            if method.has_catch_all && method.values.iter().any(is_annotated_cast) {
                free_copies(unit.flow, method, &mut contracts[start..]);
            }
        }
    }
    contracts.sort_by_key(|(key, _)| *key);
    contracts
}

/// javac records a cast's annotation for one copy of a `finally` body only. Copies share their source line.
fn free_copies(flow: &ClassFlow, method: &MethodFlow, flows: &mut [((EventId, usize), Typed)]) {
    let source_of =
        |id: EventId| (flow.events[id].at.offset().and_then(|at| flow.line(method, at)), flow.events[id].kind);
    let is_freed =
        |verdict: &Verdict| !verdict.binds() && (verdict.is_explicit() || matches!(verdict.cause, Cause::NoType(_)));
    let freed: FxHashMap<_, _> = flows
        .iter()
        .filter(|(_, it)| is_freed(&it.verdict))
        .map(|((id, _), it)| (source_of(*id), it.verdict.clone()))
        .collect();
    for ((id, _), typed) in flows.iter_mut().filter(|(_, typed)| typed.verdict.binds()) {
        if let Some(freed) = freed.get(&source_of(*id)) {
            typed.verdict = freed.clone();
        }
    }
}

/// The flows of one method, as one checker sees them.
struct Flows<'u, 'a, 's> {
    unit: &'u Unit<'a, 's>,
    policy: Policy<'u, 's>,
    checker: &'u Checker<'s>,
    code: MethodPolicy<'s>,
    sources: &'u [Method<'s>],
}

impl<'a, 's: 'a> Flows<'_, 'a, 's> {
    fn of_element(&self, access: &FlowEvent, arrays: &[Origin<'a, 's>]) -> Option<Typed<'a>> {
        (self.checker.value_kind == access.value_kind).then_some(())?;
        let verdicts =
            arrays.iter().filter_map(|array| self.of_elements_from(access, &element_of(array, self.checker)));
        let typed = all_of(verdicts.map(|verdict| Typed { kind: access.kind, verdict, promise: None }));
        Some(typed.unwrap_or(Typed {
            kind: access.kind,
            verdict: Verdict::free(Cause::Array("is never made")),
            promise: None,
        }))
    }

    fn of_elements_from(&self, access: &FlowEvent, element: &Origin<'a, 's>) -> Option<Verdict<'a>> {
        let is_new = matches!(element.source, Source::NewArray);
        let mut relabels = element
            .relabels
            .iter()
            .map(|&(position, depth)| self.checker.contract(position.query(depth, Usage::Write)));
        let relabelled = relabels.find(|it| it.is_explicit() || is_new && matches!(it.cause, Cause::Assumed(_)));
        relabelled.or_else(|| {
            Some(match &element.source {
                Source::Null => return None,
                Source::NewArray => Verdict::free(Cause::Array("was made here, and its elements start unset")),
                Source::This => Verdict::free(Cause::Array("has no declared origin")),
                Source::Unknown(cause) => Verdict::free(*cause),
                Source::Declared(ty) => self.of_declared_elements(access, ty, element.broken),
            })
        })
    }

    fn of_declared_elements(&self, access: &FlowEvent, ty: &Type<'a, 's>, broken: Option<&'static str>) -> Verdict<'a> {
        let has_arguments =
            self.code.is_checked && self.policy.refuses(self.code, kind_of(access)).is_none() && broken.is_none();
        match (ty.query.position, ty.query.argument) {
            (Position::Parameter(method, index), None) if method == self.code.method => {
                let part = SignaturePart::Parameter(index);
                self.checker.signature_contract(self.policy.checkers, method, self.sources, part, ty.query.depth).0
            }
            _ if has_arguments => self.checker.substituted(ty, direction_of(access)).0,
            (_, None) => self.checker.contract(ty.query),
            (_, Some(_)) => Verdict::free(Cause::Array("comes from a type argument, which does not count here")),
        }
    }

    /// `None` where the member's own declaration has the last word.
    fn of_member(&self, event: &FlowEvent, receivers: &[Origin<'a, 's>]) -> Option<Typed<'a>> {
        let member = self
            .unit
            .member(event)?
            .ok()
            .filter(|it| it.ty().dimensions == 0 && matches!(it.ty().leaf, Leaf::Variable(_)))?;
        let (direction, own) = (direction_of(event), self.checker.contract(member.query(0, Usage::Write)));
        if own.is_explicit() || Type::of(member, Usage::Write, None).is_variable_of_method() {
            return None;
        }
        let kind = if own.binds() { event.kind } else { kind_of(event) };
        let typed = all_of(receivers.iter().filter(|it| !matches!(it.source, Source::Null)).map(|receiver| {
            match receiver.seen_as(self.policy.env, self.checker, self.unit.class, member.surroundings().0) {
                Err(_) if own.binds() => Typed { kind, verdict: own.clone(), promise: None },
                Err(cause) => Typed { kind, verdict: Verdict::free(cause), promise: None },
                Ok(bindings) => {
                    let ty = Type::of(member, Usage::Write, Some(bindings));
                    let (verdict, giver) = self.checker.substituted(&ty, direction);
                    Typed { kind, verdict, promise: Some(giver.query.position) }
                }
            }
        }))?;
        // `List<String>` says nothing to a checker of integers.
        if !typed.verdict.binds() && self.checker.value_kind != event.value_kind {
            return None;
        }
        // `T get()` of a `Box<T>` whose `T` binds keeps its usual check, unless this is a `Box<Void>`.
        let is_freed_result = !typed.verdict.binds() && !matches!(event.target, TargetRef::Argument { .. });
        (!own.binds() || is_freed_result).then_some(typed)
    }
}

fn kind_of(event: &FlowEvent) -> FlowKind {
    FlowKind::of_type_argument(event.kind.place().is_read())
}

fn direction_of(event: &FlowEvent) -> Direction {
    if event.kind.place().is_read() { Direction::Out } else { Direction::In }
}
