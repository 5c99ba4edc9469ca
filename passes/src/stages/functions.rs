//! Gives lambdas and method references the type arguments of the declared type that they flow into.

use nullrtc_ir::{
    EventId, FlowEvent, FlowKind, FunctionBody, FunctionValue, MethodId, Proof, TargetRef, Value, ValueId, ValueKind,
    Variance,
};
use rustc_hash::FxHashMap;

use super::requirement::{Typed, all_of};
use super::types::{Origins, Source};
use super::unit::Unit;
use crate::checker::{Bindings, Cause, Checker, Direction, Position, SignaturePart, Type, Usage, Verdict};
use crate::options::TargetKind;
use crate::policy::{MethodPolicy, Policy};
use crate::resolution::Method;

pub(super) struct FunctionTypes<'u, 'a, 's> {
    unit: &'u Unit<'a, 's>,
    policy: Policy<'u, 's>,
    checker: &'u Checker<'s>,
    /// Each function, with the types that its only use gives it. It has none if it has another use.
    by_value: FxHashMap<ValueId, (FunctionValue, Vec<Type<'a, 's>>)>,
    /// A compiler may share one body among several lambdas.
    by_body: FxHashMap<MethodId, Vec<ValueId>>,
}

impl<'u, 'a, 's: 'a> FunctionTypes<'u, 'a, 's> {
    pub(super) fn of(
        unit: &'u Unit<'a, 's>,
        policy: Policy<'u, 's>,
        checker: &'u Checker<'s>,
        receivers: &FxHashMap<EventId, Origins<'a, 's>>,
    ) -> Self {
        let (flow, mut types) =
            (unit.flow, Self { unit, policy, checker, by_value: FxHashMap::default(), by_body: FxHashMap::default() });
        if flow.functions.is_empty() || !policy.options.defaults.checked.has(TargetKind::TypeArgument) {
            return types;
        }
        let is_function = |value| flow.values[flow.root(value)] == Value::Object(Proof::Lambda);
        let mut uses = FxHashMap::<ValueId, usize>::default();
        let others = flow.uses.iter().map(|&(value, _)| value).chain(flow.merges.iter().map(|merge| merge.value));
        for value in
            flow.events.rows().iter().map(|event| event.value).chain(others).filter(|&value| is_function(value))
        {
            *uses.entry(flow.root(value)).or_default() += 1;
        }
        for &function in &flow.functions {
            types.by_value.insert(function.value, (function, Vec::new()));
            if let FunctionBody::Lambda(body) = function.body {
                types.by_body.entry(body).or_default().push(function.value);
            }
        }
        for (_, method, code) in unit.methods().filter(|(.., code)| code.is_checked) {
            for id in method
                .events
                .iter()
                .filter(|&id| is_function(flow.events[id].value) && uses.get(&flow.events[id].value) == Some(&1))
            {
                let declared = types.declared_for(code, &flow.events[id], receivers.get(&id));
                types.by_value.entry(flow.events[id].value).and_modify(|(_, known)| *known = declared);
            }
        }
        types
    }

    /// For a parameter or a return of a lambda, or the result of a method reference.
    pub(super) fn contract(
        &self,
        code: MethodPolicy<'s>,
        sources: &[Method<'s>],
        event: &FlowEvent,
    ) -> Option<Typed<'a>> {
        let part = match event.target {
            _ if !code.is_checked || self.by_value.is_empty() || event.value_kind != ValueKind::Reference => {
                return None;
            }
            TargetRef::ReferenceResult(_) => return self.of_reference(event.receiver),
            TargetRef::Parameter(index) => SignaturePart::Parameter(index),
            TargetRef::Return => SignaturePart::Return,
            _ => return None,
        };
        let lambdas = self.by_body.get(&code.method.id)?;
        let (own, _) = self.checker.signature_contract(self.policy.checkers, code.method, sources, part, 0);
        let is_open = !own.binds() && own.can_inherit() || self.checker.value_kind != event.value_kind;
        let of_lambda = |value| {
            let implemented = self.unit.method(self.by_value[value].0.implements)?;
            let part = match part {
                SignaturePart::Parameter(index) => {
                    let captures = code.method.parameters.len().checked_sub(implemented.parameters.len())?;
                    SignaturePart::Parameter(index.checked_sub(captures as u8)?)
                }
                SignaturePart::Return => part,
            };
            self.by_type_arguments(*value, implemented, part)
        };
        let all = lambdas.iter().filter(|_| is_open).map(of_lambda).collect::<Option<Vec<_>>>()?;
        all_of(all.into_iter()).filter(|typed| typed.verdict.binds() || self.checker.value_kind == event.value_kind)
    }

    fn of_reference(&self, value: ValueId) -> Option<Typed<'a>> {
        let (function, _) = self.by_value.get(&value)?;
        let (FunctionBody::Reference(target), implemented) = (function.body, self.unit.method(function.implements)?)
        else {
            return None;
        };
        let result_of = |method| self.checker.contract(Position::Return(method).query(0, Usage::Write));
        let own = result_of(implemented);
        let typed = match self.by_type_arguments(value, implemented, SignaturePart::Return) {
            Some(typed) => typed,
            None if own.binds() => Typed { kind: FlowKind::OverrideReturn, verdict: own, promise: None },
            None => return None,
        };
        let checks_itself =
            |it: Method<'s>| self.policy.checkers.is_checked(it) && result_of(it).contract == typed.verdict.contract;
        match typed.verdict.binds() {
            true if self.unit.method(target).is_some_and(checks_itself) => Some(Typed {
                verdict: Verdict::free(Cause::Exempt("the method that it names checks its own return")),
                ..typed
            }),
            binds => (binds || self.checker.value_kind == ValueKind::Reference).then_some(typed),
        }
    }

    /// `None` unless the function has a declared type, and `part` of its interface's method is a type variable.
    fn by_type_arguments(&self, value: ValueId, implemented: Method<'s>, part: SignaturePart) -> Option<Typed<'a>> {
        let passes_on = self.checker.passes_on();
        let (kind, promising, direction) = match part {
            SignaturePart::Parameter(_) => (FlowKind::OverrideParameter, Variance::Super, Direction::Out),
            SignaturePart::Return => (FlowKind::OverrideReturn, Variance::Extends, Direction::In),
        };
        let of_type = |declared: &Type<'a, 's>| {
            let bindings = declared.seen_as(self.policy.env, implemented.class, &passes_on)?;
            let mut ty = Type::of(part.of(implemented), Usage::Write, Some(bindings));
            let mut is_outermost = true;
            // A function is made for its type, so a wildcard that points its way stands for the bound itself.
            while let Some((variance, bound)) = ty.binding(&passes_on).cloned() {
                let own = self.checker.substituted(&Type::of_query(ty.query), direction).0;
                let is_of_function =
                    bound.query.position.declaration() == declared.resolved(&passes_on).query.position.declaration();
                if !own.can_inherit() || variance != Variance::Exact && variance != promising {
                    return None;
                }
                (ty, is_outermost) = (bound, false);
                if is_of_function {
                    break;
                }
            }
            let (verdict, giver) = self.checker.substituted(&ty, direction);
            let is_inferred = giver.is_variable_of_method();
            let verdict = if is_inferred {
                Verdict::free(Cause::NoType("the type argument of a generic method may be Void"))
            } else {
                verdict
            };
            (!is_outermost).then_some(Typed { kind, verdict, promise: Some(giver.query.position) })
        };
        all_of(self.by_value[&value].1.iter().map(of_type).collect::<Option<Vec<_>>>()?.into_iter())
    }

    /// The type of the parameter, return or field that `event` hands a function to: one for each of its receivers.
    fn declared_for(
        &self,
        code: MethodPolicy<'s>,
        event: &FlowEvent,
        receivers: Option<&Origins<'a, 's>>,
    ) -> Vec<Type<'a, 's>> {
        let position = match (event.target, self.unit.member(event)) {
            (TargetRef::Return, _) => Position::Return(code.method),
            (_, Some(Ok(member))) => member,
            _ => return Vec::new(),
        };
        let with = |bindings: Option<Bindings<'a, 's>>| Type::of(position, Usage::Write, bindings);
        let Some(receivers) = receivers else { return vec![with(None)] };
        let possible = receivers.iter().filter(|it| !matches!(it.source, Source::Null));
        possible
            .map(|it| with(it.seen_as(self.policy.env, self.checker, self.unit.class, position.surroundings().0).ok()))
            .collect()
    }
}
