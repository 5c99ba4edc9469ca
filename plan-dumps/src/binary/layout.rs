//! Where each field of a plan stands in the binary form.
//!
//! `bincode` stores neither names nor gaps, so a record that leaves empty fields out of the text forms has a tuple
//! here. The tuples are those of the first release, and never change. Newer fields follow the whole body, as details.

use std::collections::VecDeque;

use nullrtc_ir::{
    Blame, BridgePlan, ClassPlan, ConstructionPlan, Digest, FlowKind, InjectionPoint, InstrumentationAction,
    LifecycleHook, MemberName, MethodPlan, Name, Observation, Plan, ProvedCheck, Recipe, TargetRef, ValueCheck,
    Visibility,
};
use serde::{Deserialize, Serialize};

use crate::unique_map::UniqueMap;

pub(super) type Body = (Digest, UniqueMap<Recipe>, UniqueMap<Class>);
type Class = (Digest, Option<ConstructionPlan>, Vec<Method>, Vec<Bridge>);
type Method = (Name, Name, Option<Name>, Vec<Action>, Vec<Proved>);
type Bridge = (Name, Name, Visibility, bool, Option<Name>, Vec<Name>, Vec<Action>);
/// The promise, the variable and the path.
type CheckDetails = (Option<Box<MemberName>>, Option<Name>, Option<Name>);
type Proved = (FlowKind, TargetRef<Name>, Name, Option<u16>, String, Name);

#[derive(Serialize, Deserialize)]
pub(super) enum Action {
    Check(FlowKind, TargetRef<Name>, Name, InjectionPoint, Option<u16>, Blame, String),
    Hook(LifecycleHook),
    Observe(Box<Observation>),
}

/// The fields that only site keys need, in the order in which the body has their records.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Details {
    classes: VecDeque<bool>,
    /// Of methods and bridges.
    members: VecDeque<(Option<Name>, bool)>,
    /// Of checks, planned or proved.
    checks: VecDeque<CheckDetails>,
}

pub(super) fn split(Plan { options, recipes, classes }: Plan) -> (Body, Details) {
    let mut details = Details::default();
    let classes = classes.into_iter().map(|(key, class)| (key, details.split_class(class))).collect();
    ((options, UniqueMap(recipes), UniqueMap(classes)), details)
}

/// Details that are missing are empty.
pub(super) fn join((options, UniqueMap(recipes), UniqueMap(classes)): Body, mut details: Details) -> Plan {
    let classes = classes.into_iter().map(|(key, class)| (key, details.join_class(class))).collect();
    Plan { options, recipes, classes }
}

impl Details {
    pub(super) fn is_blank(&self) -> bool {
        !self.classes.contains(&true)
            && self.members.iter().all(|it| matches!(it, (None, false)))
            && self.checks.iter().all(|it| matches!(it, (None, None, None)))
    }

    fn each<From, To>(&mut self, items: Vec<From>, convert: fn(&mut Self, From) -> To) -> Vec<To> {
        items.into_iter().map(|item| convert(self, item)).collect()
    }

    fn split_class(&mut self, ClassPlan { digest, own, construction, methods, bridges }: ClassPlan) -> Class {
        self.classes.push_back(own);
        (digest, construction, self.each(methods, Self::split_method), self.each(bridges, Self::split_bridge))
    }

    fn join_class(&mut self, (digest, construction, methods, bridges): Class) -> ClassPlan {
        let (methods, bridges) = (self.each(methods, Self::join_method), self.each(bridges, Self::join_bridge));
        ClassPlan { digest, own: self.classes.pop_front().unwrap_or_default(), construction, methods, bridges }
    }

    fn split_method(&mut self, method: MethodPlan) -> Method {
        let MethodPlan { name, descriptor, lambda_in, host_descriptor, overloaded, actions, proved } = method;
        self.members.push_back((host_descriptor, overloaded));
        (name, descriptor, lambda_in, self.each(actions, Self::split_action), self.each(proved, Self::split_proved))
    }

    fn join_method(&mut self, (name, descriptor, lambda_in, actions, proved): Method) -> MethodPlan {
        let (host_descriptor, overloaded) = self.members.pop_front().unwrap_or_default();
        let (actions, proved) = (self.each(actions, Self::join_action), self.each(proved, Self::join_proved));
        MethodPlan { name, descriptor, lambda_in, host_descriptor, overloaded, actions, proved }
    }

    fn split_bridge(&mut self, bridge: BridgePlan) -> Bridge {
        let BridgePlan {
            name,
            descriptor,
            visibility,
            varargs,
            signature,
            exceptions,
            inherited_from,
            overloaded,
            actions,
        } = bridge;
        self.members.push_back((inherited_from, overloaded));
        (name, descriptor, visibility, varargs, signature, exceptions, self.each(actions, Self::split_action))
    }

    fn join_bridge(
        &mut self,
        (name, descriptor, visibility, varargs, signature, exceptions, actions): Bridge,
    ) -> BridgePlan {
        let (inherited_from, overloaded) = self.members.pop_front().unwrap_or_default();
        let actions = self.each(actions, Self::join_action);
        BridgePlan { name, descriptor, visibility, varargs, signature, exceptions, inherited_from, overloaded, actions }
    }

    fn split_action(&mut self, action: InstrumentationAction) -> Action {
        match action {
            InstrumentationAction::Check(check) => {
                let ValueCheck { kind, target, require, at, line, blame, message, promise, variable, path } = check;
                self.checks.push_back((promise, variable, path));
                Action::Check(kind, target, require, at, line, blame, message)
            }
            InstrumentationAction::Hook(hook) => Action::Hook(hook),
            InstrumentationAction::Observe(observation) => Action::Observe(observation),
        }
    }

    fn join_action(&mut self, action: Action) -> InstrumentationAction {
        match action {
            Action::Check(kind, target, require, at, line, blame, message) => {
                let (promise, variable, path) = self.checks.pop_front().unwrap_or_default();
                let check = ValueCheck { kind, target, require, at, line, blame, message, promise, variable, path };
                InstrumentationAction::Check(check)
            }
            Action::Hook(hook) => InstrumentationAction::Hook(hook),
            Action::Observe(observation) => InstrumentationAction::Observe(observation),
        }
    }

    fn split_proved(&mut self, check: ProvedCheck) -> Proved {
        let ProvedCheck { kind, target, require, line, proof, message, promise, variable } = check;
        self.checks.push_back((promise, variable, None));
        (kind, target, require, line, message, proof)
    }

    fn join_proved(&mut self, (kind, target, require, line, message, proof): Proved) -> ProvedCheck {
        let (promise, variable, _) = self.checks.pop_front().unwrap_or_default();
        ProvedCheck { kind, target, require, line, proof, message, promise, variable }
    }
}
