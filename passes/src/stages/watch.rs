//! `--learn`: a null that a method only refuses by throwing is no evidence, so the run-time library must see it return.

use nullrtc_ir::{ClassPlan, InjectionPoint, InstrumentationAction, Watch};

use crate::checker::runtime_method;

/// Adds a watch ahead of the checks of each method that checks a parameter.
pub(crate) fn watch_returns(mut plan: ClassPlan) -> ClassPlan {
    let is_at_entry = |action: &InstrumentationAction| matches!(action, InstrumentationAction::Check(it) if it.at == InjectionPoint::Entry);
    for method in plan.methods.iter_mut().filter(|method| method.actions.iter().any(is_at_entry)) {
        let [at_entry, at_return] = ["entered", "returned"].map(|name| runtime_method(name, "(Ljava/lang/String;)V"));
        method.actions.insert(0, InstrumentationAction::Watch(Box::new(Watch { at_entry, at_return })));
    }
    plan
}
