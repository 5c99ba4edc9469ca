//! Confirms that each checked `astore` stores an ordinary reference.
//!
//! It may also store a return address or an uninitialized object, and passing either to a method fails to verify. Only
//! following the values tells them apart, which the frontend does.

use nullrtc_frontend_classfile::{ClassFile, declare, lower};
use nullrtc_ir::{
    ClassPlan, Demand, FlowKind, InjectionPoint, InstrumentationAction, MethodPlan, PlanPlace, TargetRef,
};
use rustc_hash::FxHashSet;

use crate::error::{Result, misfit};

pub(crate) fn confirm_local_stores(class: &ClassFile, plan: &ClassPlan) -> Result<()> {
    let with_stores = || plan.methods.iter().enumerate().filter(|(_, method)| checked_stores(method).next().is_some());
    if with_stores().next().is_none() {
        return Ok(());
    }
    let decl = declare(class)?;
    let id = |method: &MethodPlan| decl.method(&method.name, &method.descriptor);
    let mut methods: Vec<_> = with_stores().filter_map(|(_, method)| id(method)).collect();
    methods.sort_unstable();
    let flow = lower(class, &decl, &Demand { methods, bare_locals: true, ..Demand::default() })?;

    let mut ordinary = FxHashSet::default();
    for method in &flow.methods {
        let stores = flow.events[method.events].iter().filter(|event| event.kind == FlowKind::LocalStore);
        ordinary.extend(stores.map(|event| (Some(method.method), event.at)));
    }
    for (index, method) in with_stores() {
        let id = id(method);
        if let Some((action, at)) = checked_stores(method).find(|&(_, at)| !ordinary.contains(&(id, at))) {
            let fault = misfit!("the value stored {at} is not known to be an initialized object in a declared local");
            return Err(fault.at(PlanPlace::Method { method: index, action: Some(action) }));
        }
    }
    Ok(())
}

/// The index and the point of each check of a local.
fn checked_stores(method: &MethodPlan) -> impl Iterator<Item = (usize, InjectionPoint)> {
    method.actions.iter().enumerate().filter_map(|(index, action)| match action {
        InstrumentationAction::Check(check) if matches!(check.target, TargetRef::Local { .. }) => {
            Some((index, check.at))
        }
        _ => None,
    })
}
