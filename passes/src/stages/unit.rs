//! The class that is being planned.

use std::ops::Deref;

use nullrtc_ir::{ClassFlow, MethodFlow};

use crate::checker::ResolvedCode;
use crate::policy::{MethodPolicy, Policy, Rule};
use crate::resolution::Class;

pub(crate) struct Unit<'a, 's> {
    code: ResolvedCode<'a, 's>,
    pub(crate) left_alone: Option<Rule>,
    /// One for each method of the flow.
    pub(crate) policies: Vec<MethodPolicy<'s>>,
}

impl<'a, 's> Unit<'a, 's> {
    pub(crate) fn new(class: Class<'s>, flow: &'a ClassFlow<'a>, policy: Policy<'a, 's>) -> Self {
        let left_alone = policy.left_alone(class);
        let policies = flow.methods.iter().map(|it| policy.of_method(class.method(it.method), left_alone)).collect();
        Self { code: ResolvedCode::new(policy.env, class, flow), left_alone, policies }
    }

    /// Each method of the flow, with its place among them.
    pub(crate) fn methods(&self) -> impl Iterator<Item = (usize, &'a MethodFlow, MethodPolicy<'s>)> {
        self.flow.methods.iter().zip(&self.policies).enumerate().map(|(index, (flow, &code))| (index, flow, code))
    }
}

impl<'a, 's> Deref for Unit<'a, 's> {
    type Target = ResolvedCode<'a, 's>;

    fn deref(&self) -> &Self::Target {
        &self.code
    }
}
