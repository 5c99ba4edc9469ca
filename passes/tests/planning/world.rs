//! Some classes as one loader sees them, and the options under which they are planned.

use std::sync::Mutex;

use nullrtc_ir::{ClassDecl, ClassFlow, ClassPlan, Digest, InstrumentationAction, Stage, package_of};
use nullrtc_passes::{Analysis, DeclarationSource, Detail, Pipeline, PlanningOptions};

use crate::builder::Class;
use crate::events::lower;

pub(crate) const NO_CHECKS: [&str; 0] = [];

pub(crate) struct World {
    pub(crate) classes: Vec<Class>,
    pub(crate) options: PlanningOptions,
    /// Changes each flow before it is planned.
    pub(crate) adjust: fn(&mut ClassFlow),
    /// Each name that was looked up, in order.
    pub(crate) asked: Mutex<Vec<String>>,
}

pub(crate) fn world(classes: impl IntoIterator<Item = Class>) -> World {
    let classes = classes.into_iter().collect();
    World { classes, options: PlanningOptions::default(), adjust: |_| {}, asked: Mutex::default() }
}

impl World {
    pub(crate) fn set(mut self, change: impl FnOnce(&mut PlanningOptions)) -> Self {
        change(&mut self.options);
        self
    }

    pub(crate) fn analyze<T>(&self, name: &str, detail: Detail, read: impl FnOnce(&Analysis) -> T) -> T {
        let class = self.named(name).expect("a class of this world");
        let planner = Pipeline::new(self.options.clone());
        let worker = planner.class_planner(self);
        let mut flow = lower(class, &worker.demand(&class.decl, detail));
        (self.adjust)(&mut flow);
        read(&worker.analyze(&class.decl, &flow))
    }

    /// `explain` must tell of the very checks that `instrument` adds, so both levels of detail are compared.
    pub(crate) fn plan(&self, name: &str) -> ClassPlan {
        let plan_with = |detail| self.analyze(name, detail, |analysis| analysis.plan(Digest::default(), detail));
        let (plan, explained) = (plan_with(Detail::Checks), plan_with(Detail::Reasons));
        assert_eq!(Vec::from_iter(plan.actions()), Vec::from_iter(explained.actions()));
        plan
    }

    /// The method and the kind of each check of a value.
    pub(crate) fn checks(&self, name: &str) -> Vec<String> {
        let plan = self.plan(name);
        let methods = plan.methods.iter().map(|method| (&method.name, &method.actions));
        let mut checks = Vec::new();
        for (name, actions) in methods.chain(plan.bridges.iter().map(|bridge| (&bridge.name, &bridge.actions))) {
            for action in actions {
                if let InstrumentationAction::Check(check) = action {
                    checks.push(format!("{name} {}", check.kind));
                }
            }
        }
        checks
    }

    #[track_caller]
    pub(crate) fn assert_explains(&self, name: &str, words: &str) {
        let methods = self.analyze(name, Detail::Reasons, |analysis| analysis.trace(Stage::Plan));
        let reasons: Vec<_> = methods.iter().flat_map(|method| &method.events).flat_map(|it| &it.reasons).collect();
        assert!(reasons.iter().any(|reason| reason.contains(words)), "no `{words}` in {reasons:#?}");
    }

    fn named(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.decl.name == name)
    }
}

impl DeclarationSource for World {
    fn class(&self, name: &str) -> Option<&ClassDecl> {
        self.asked.lock().expect("no panic while it is held").push(name.into());
        self.named(name).map(|class| &class.decl)
    }

    fn package_of(&self, class: &ClassDecl) -> Option<&ClassDecl> {
        self.named(&format!("{}/package-info", package_of(&class.name))).map(|info| &info.decl)
    }

    fn module_of(&self, _: &ClassDecl) -> Option<&ClassDecl> {
        self.named("module-info").map(|info| &info.decl)
    }
}
