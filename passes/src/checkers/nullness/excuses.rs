//! The flows in which the code shows that it expects null.

use nullrtc_ir::{ClassFlow, FlowKind, MergeInputs, MethodRole, Table, Value, ValueId};

use crate::checker::{Excuses, ResolvedCode};
use crate::resolution::Environment;

pub(super) fn excuses<'s>(env: &Environment<'s>, code: &ResolvedCode<'_, 's>) -> Excuses {
    let (flow, excused) = (code.flow, excused_values(code.flow));
    let mut excuses = Table::filled(flow.events.len(), None);
    for lowered in &flow.methods {
        let method = code.class.method(lowered.method);
        for id in lowered.events.iter() {
            let event = &flow.events[id];
            let stores_null = || flow.values[flow.root(event.value)] == Value::Null;
            if event.kind == FlowKind::FieldWrite && stores_null() && env.generated(method).is_some() {
                excuses[id] = Some("generated code stores the constant null");
            }
            // The parameter of a canonical constructor cannot be declared nullable apart from its component.
            let is_component =
                event.kind == FlowKind::MethodParameter && method.role == MethodRole::CanonicalConstructor;
            if event.kind.place().is_read() || is_component {
                excuses[id] = excused[event.value];
            }
        }
    }
    excuses
}

/// The values that the code drops, or tests for null: directly, or after locals, casts and joins.
fn excused_values(flow: &ClassFlow) -> Table<ValueId, Option<&'static str>> {
    let mut excused = Table::filled(flow.values.len(), None);
    let inputs = MergeInputs::new(&flow.merges);
    let mut pending = flow.tested.clone();
    while let Some(value) = pending.pop().map(|value| flow.root(value)) {
        if excused[value].replace("the code tests the value itself").is_none() && flow.values[value] == Value::Merged {
            pending.extend(inputs.of(value));
        }
    }
    flow.discarded.iter().for_each(|&value| excused[value] = Some("the value is discarded"));
    excused[ValueId::UNTRACKED] = None;
    excused
}
