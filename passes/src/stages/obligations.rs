//! Finds the methods whose contracts a method has to keep without declaring them: those that an unchecked override
//! overrides, those that a lambda implements, and those that an inherited method implements on the class's behalf.

use nullrtc_ir::{MemberRef, MethodRole};

use super::bridges::{Bridge, BridgeFinder};
use super::unit::Unit;
use crate::policy::{MethodPolicy, Policy};
use crate::resolution::{Environment, Method, Methods};

pub(crate) struct Obligations<'s> {
    /// For each method of the flow.
    pub(crate) sources: Vec<Methods<'s>>,
    pub(crate) bridges: Vec<Bridge<'s>>,
}

pub(crate) fn obligations<'s>(unit: &Unit<'_, 's>, policy: Policy<'_, 's>, bridges: &BridgeFinder) -> Obligations<'s> {
    let sources_of = |code: &MethodPolicy<'s>| match (code.method.is_lambda(), code.is_checked) {
        (true, _) => implemented_by(policy.env, code.method).unwrap_or_default(),
        (false, true) => Methods::new(),
        (false, false) => policy.env.overridden(code.method),
    };
    Obligations { sources: unit.policies.iter().map(sources_of).collect(), bridges: bridges.find(unit, policy) }
}

fn implemented_by<'s>(env: &Environment<'s>, body: Method<'s>) -> Option<Methods<'s>> {
    let MethodRole::Lambda(lambda) = &body.decl().role else { return None };
    let (interface, key) = lambda.implements.as_ref()?;
    let method =
        env.method(body.class, MemberRef { class: interface, name: &key.name, descriptor: &key.descriptor }).ok()?;
    (method.parameters.len() + lambda.captures == body.parameters.len())
        .then(|| env.implemented_with(env.implementing_class(body), method))
}
