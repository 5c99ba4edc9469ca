//! Has test code tell the run-time library when it returns null, so that a finding at its caller goes to the test.

use nullrtc_backend_bytecode::{ApplyError, instrument};
use nullrtc_classfile::ClassFile;
use nullrtc_frontend_classfile::{declare, lower};
use nullrtc_ir::{
    ClassPlan, Demand, Digest, FlowKind, InstrumentationAction, MethodDecl, MethodFlow, MethodPlan, MethodRole, Recipe,
    Recipes, StaticMethod, TargetRef, Value, ValueCheck, ValueKind, WITNESS, cost,
};

/// `None` if no method of `class` can hand null to other code.
pub(crate) fn watch_returns(class: &ClassFile, options: Digest) -> Result<Option<Vec<u8>>, ApplyError> {
    let decl = declare(class)?;
    let methods = decl.methods.iter().filter(|(_, method)| can_stand_in(method)).map(|(id, _)| id).collect();
    let flow = lower(class, &decl, &Demand { methods, ..Demand::default() })?;
    let kind = FlowKind::MethodReturn;
    let watched = |lowered: &MethodFlow| {
        let returns = flow.events[lowered.events].iter().filter(|event| {
            event.kind == kind
                && !matches!(
                    flow.values[flow.root(event.value)],
                    Value::Object(_) | Value::NewArray | Value::Like { .. }
                )
        });
        let actions = Vec::from_iter(returns.map(|event| {
            InstrumentationAction::Check(ValueCheck::witness(kind, TargetRef::Return, event.at, String::new()))
        }));
        let MethodDecl { name, descriptor, .. } = &decl.methods[lowered.method];
        let fits = actions.len() * kind.bytes() <= lowered.byte_room && flow.constant_room >= cost::FIXED_CONSTANTS;
        fits.then(|| MethodPlan {
            name: name.clone(),
            descriptor: descriptor.clone(),
            actions,
            ..MethodPlan::default()
        })
    };
    let plan = ClassPlan { methods: flow.methods.iter().filter_map(watched).collect(), ..ClassPlan::default() };
    let note = StaticMethod {
        class: "nullrtc/runtime/Checks".into(),
        name: "returnedByTest".into(),
        descriptor: "(Ljava/lang/Object;Ljava/lang/String;)V".into(),
    };
    instrument(class, &plan, &Recipes::from_iter([(WITNESS.into(), Recipe::Call(note))]), options)
}

/// Any method may be the target of a method reference.
fn can_stand_in(method: &MethodDecl) -> bool {
    method.has_code
        && method.result.value_kind(0) == Some(ValueKind::Reference)
        && !matches!(method.role, MethodRole::Bridge { .. })
}
