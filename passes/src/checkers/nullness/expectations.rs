//! The flows in which the code shows that it expects null.

use nullrtc_ir::{Access, FlowEvent, FlowKind, MethodRole, Proof, Table, TargetRef, Value};
use rustc_hash::FxHashSet;

use super::contract::Contracts;
use super::uses::*;
use crate::checker::{Cause, Expectation, Expectations, GUARDED_BY_CODE, Position, ResolvedCode, Usage};
use crate::resolution::Method;

/// A method of such a name may clear the fields of its class.
const LETTING_GO: [&str; 8] = ["close", "dispose", "destroy", "stop", "shutdown", "reset", "recycle", "release"];

pub(super) fn expectations<'s>(contracts: &Contracts<'s>, code: &ResolvedCode<'_, 's>) -> Expectations {
    let (flow, uses) = (code.flow, uses(contracts, code));
    let mut expectations = Table::filled(flow.events.len(), Expectation::Usual);
    let mut let_go = FxHashSet::default();
    for lowered in &flow.methods {
        let method = code.class.method(lowered.method);
        for id in lowered.events.iter() {
            let event = &flow.events[id];
            let (uses, is_null) = (uses[flow.root(event.value)], flow.values[flow.root(event.value)] == Value::Null);
            let excuse = match event.target {
                TargetRef::Parameter(_) if is_guarded(contracts, method, uses) => {
                    expectations[id] = Expectation::Guarded;
                    continue;
                }
                TargetRef::Parameter(index) => of_parameter(contracts, method, index, uses),
                TargetRef::Field(_)
                    if is_only_returned(uses) && !contracts.defaults.is_strict && is_late(code, event) =>
                {
                    Some("the field is set late, and the value is only returned as a nullable result")
                }
                _ if event.kind.place().is_read() => of_read(uses),
                _ if event.kind != FlowKind::FieldWrite || !is_null => None,
                _ if contracts.scopes.vocabulary.env.generated(method).is_some() => {
                    Some("generated code stores the constant null")
                }
                _ => lets_go(contracts, code, method, event).map(|field| {
                    let_go.insert(field);
                    "the method lets go of the field, whose reads are checked instead"
                }),
            };
            expectations[id] = excuse.map_or(Expectation::Usual, Expectation::Excused);
        }
    }
    for (id, event) in flow.events.iter().filter(|(_, event)| !let_go.is_empty() && event.kind == FlowKind::FieldRead) {
        if expectations[id] == Expectation::Usual && own_field(code, event).is_some_and(|field| let_go.contains(field))
        {
            expectations[id] = Expectation::Distrusted;
        }
    }
    expectations
}

fn of_read(uses: u8) -> Option<&'static str> {
    if uses & DROPPED != 0 {
        Some("the value is discarded")
    } else if uses & LOOSELY_TESTED != 0 {
        Some(GUARDED_BY_CODE)
    } else {
        (uses & (MET_HARMLESSLY | NEEDED | RETURNED_AS_NULLABLE) == MET_HARMLESSLY)
            .then_some("the value is only compared, or handed to nullable parameters")
    }
}

fn is_only_returned(uses: u8) -> bool {
    uses & (RETURNED_AS_NULLABLE | NEEDED) == RETURNED_AS_NULLABLE
}

/// Whether `read` is of a field of this package that is not final, and that no constructor here writes.
fn is_late(code: &ResolvedCode, read: &FlowEvent) -> bool {
    let flow = code.flow;
    let Some(Ok(Position::Field(field))) = code.member(read).filter(|_| read.kind == FlowKind::FieldRead) else {
        return false;
    };
    let constructors = flow.methods.iter().filter(|it| code.class.method(it.method).is_constructor());
    let mut writes = constructors.flat_map(|it| &flow.events[it.events]).filter(|it| it.kind == FlowKind::FieldWrite);
    flow.values[flow.root(read.receiver)] == Value::Object(Proof::This)
        && !field.decl.access.any(Access::FINAL)
        && field.class.shares_package_with(code.class)
        && !writes.any(|write| write.target.member().is_some_and(|&it| flow.members[it].name == field.name()))
}

fn is_guarded(contracts: &Contracts, method: Method, uses: u8) -> bool {
    // The parameter of a canonical constructor cannot be declared nullable apart from its component.
    let is_component = method.role == MethodRole::CanonicalConstructor;
    is_component && uses & (TESTED | LOOSELY_TESTED) != 0 || uses & TESTED != 0 && !contracts.defaults.is_strict
}

fn of_parameter<'s>(contracts: &Contracts<'s>, method: Method<'s>, index: u8, uses: u8) -> Option<&'static str> {
    if uses & USED != 0 || !method.is_virtual() {
        return None;
    }
    let cause = |method| contracts.resolve(Position::Parameter(method, index).query(0, Usage::Write)).cause;
    let above = contracts.scopes.vocabulary.env.overridden(method);
    // A call to `super` shows that there is a method above, even if it cannot be read.
    let is_unannotated_above = above.iter().any(|&it| matches!(cause(it), Cause::Unannotated | Cause::Cancelled(..)))
        || above.is_empty() && uses & HANDED_TO_SUPER != 0;
    (is_unannotated_above && is_default(cause(method)))
        .then_some("it overrides an unannotated method, and never uses the value itself")
}

/// The field, if `write` is one that `method` may clear.
fn lets_go<'s>(
    contracts: &Contracts<'s>,
    code: &ResolvedCode<'_, 's>,
    method: Method<'s>,
    write: &FlowEvent,
) -> Option<&'s str> {
    let may_let_go = !contracts.defaults.is_strict && LETTING_GO.contains(&method.host().name());
    let position = may_let_go.then(|| code.member(write)?.ok()).flatten()?;
    own_field(code, write).filter(|_| is_default(contracts.resolve(position.query(0, Usage::Write)).cause))
}

fn own_field<'s>(code: &ResolvedCode<'_, 's>, event: &FlowEvent) -> Option<&'s str> {
    match code.member(event)? {
        Ok(Position::Field(field)) if field.class == code.class => Some(field.name()),
        _ => None,
    }
}

fn is_default(cause: Cause) -> bool {
    matches!(cause, Cause::Default(..) | Cause::CheckedPattern)
}
