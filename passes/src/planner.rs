//! Runs the stages in order.

mod analysis;
mod chain;
mod trace;

use std::collections::BTreeSet;
use std::rc::Rc;

use nullrtc_ir::{ClassDecl, ClassFlow, Demand, Name, Recipes};

pub use self::analysis::{Analysis, Shortfall};
use crate::checker::{Checkers, Property, RuntimeChecker};
use crate::options::{PlanningOptions, UnusedOption};
use crate::policy::{Policy, Suppressions};
use crate::resolution::{DeclarationSource, Environment, Selection};
use crate::stages::bridges::BridgeFinder;
use crate::stages::demand::{self, Detail};
use crate::stages::messages::Messages;
use crate::stages::requirement::Outcome;
use crate::stages::unit::Unit;
use crate::stages::{contracts, elide, enforcement, lifecycle, limits, obligations, observe, scan, targets, types};

/// Plans the classes of one loader, on one thread, and keeps what it has resolved.
pub struct ClassPlanner<'s> {
    pipeline: &'s Pipeline,
    env: Rc<Environment<'s>>,
    checkers: Checkers<'s>,
    bridges: BridgeFinder,
}

impl<'s> ClassPlanner<'s> {
    /// `flow` is what the frontend made of [`Self::demand`].
    pub fn analyze<'a>(&'a self, class: &'s ClassDecl, flow: &'a ClassFlow<'a>) -> Analysis<'a, 's> {
        let (policy, suppressions) = (self.policy(), &self.pipeline.suppressions);
        let unit = Unit::new(self.env.adopt(class), flow, policy);
        let obligations = obligations::obligations(&unit, policy, &self.bridges);
        let types = types::types(&unit, policy);
        let typed = targets::targets(&unit, policy, &obligations, &types);
        let requirements = contracts::contracts(&unit, policy, &obligations, &typed);
        let requirements = scan::scan(&unit, policy, requirements);
        let (construction, requirements) = lifecycle::lifecycle(&unit, policy, suppressions, requirements);
        let enforced = enforcement::enforce(&unit, policy, suppressions, &obligations, &requirements);

        // A check that does not fit proves nothing, so elision starts over without trusting its method.
        let mut crowded = vec![false; flow.methods.len()];
        loop {
            let elided = elide::elide(&unit, &self.checkers, policy.options, &requirements, &enforced, &crowded);
            let fitted =
                limits::limits(&unit, &self.checkers, &obligations, construction.as_ref(), &requirements, &elided);
            let dropped =
                requirements.iter().zip(&fitted).filter(|(_, outcome)| matches!(outcome, Outcome::Dropped(_)));
            let mut is_settled = true;
            for method in dropped.filter_map(|(requirement, _)| requirement.site.method()) {
                is_settled &= std::mem::replace(&mut crowded[method], true);
            }
            if is_settled {
                let messages = Messages { unit: &unit, obligations: &obligations };
                let observed = observe::observe(&messages, policy, suppressions, &requirements, &fitted);
                return Analysis {
                    policy,
                    suppressions,
                    unit,
                    obligations,
                    types,
                    construction,
                    requirements,
                    enforced,
                    elided,
                    fitted,
                    observed,
                };
            }
        }
    }

    /// What to lower for [`Self::analyze`].
    pub fn demand(&self, class: &'s ClassDecl, detail: Detail) -> Demand {
        demand::demand(self.policy(), self.env.adopt(class), detail)
    }

    /// Whether a class beside this one gets no check unless it, or a class around it, holds an annotation.
    pub fn is_in_bare_package(&self, class: &ClassDecl) -> bool {
        demand::is_in_bare_package(self.policy(), class)
    }

    /// The classes that were needed so far and not found.
    pub fn missing_classes(&self) -> BTreeSet<Name> {
        self.env.missing()
    }

    fn policy(&self) -> Policy<'_, 's> {
        Policy { env: &self.env, checkers: &self.checkers, options: &self.pipeline.options }
    }
}

/// The options and checkers of one run, which its threads share.
pub struct Pipeline {
    options: PlanningOptions,
    selection: Selection,
    suppressions: Suppressions,
    checkers: Vec<RuntimeChecker>,
    properties: Vec<Property>,
}

impl Pipeline {
    pub fn new(options: PlanningOptions) -> Self {
        let checkers = crate::checkers::selected(&options);
        let properties = checkers.iter().flat_map(|checker| checker.semantics.properties(&options)).collect();
        let (selection, suppressions) = (Selection::new(&options), Suppressions::new(&options.suppressions));
        Self { options, selection, suppressions, checkers, properties }
    }

    pub fn options(&self) -> &PlanningOptions {
        &self.options
    }

    pub fn recipes(&self) -> Recipes {
        self.properties.iter().map(|property| (property.requirement.name().into(), property.recipe.clone())).collect()
    }

    pub fn class_planner<'s>(&'s self, source: &'s dyn DeclarationSource) -> ClassPlanner<'s> {
        let env = Rc::new(Environment::new(source, &self.selection));
        let checkers = Checkers::new(&env, &self.options, &self.checkers, &self.properties);
        ClassPlanner { pipeline: self, env, checkers, bridges: BridgeFinder::default() }
    }

    /// The options that have had no effect so far.
    pub fn unused_options(&self) -> impl Iterator<Item = UnusedOption> {
        let suppressions = self.suppressions.unused().cloned().map(UnusedOption::Suppression);
        let checked = self.selection.checked.unused().cloned().map(UnusedOption::Checked);
        suppressions.chain(checked).chain(self.selection.excluded.unused().cloned().map(UnusedOption::Excluded))
    }
}
