//! Runs the stages in order.

use std::collections::BTreeSet;

use nullrtc_ir::{ClassDecl, ClassFlow, ClassPlan, Demand, Digest, MethodTrace, Name, Recipes, Stage};

use crate::checker::{Property, RuntimeChecker};
use crate::context::Context;
use crate::decision::{Outcome, Requirement, Site};
use crate::environment::DeclarationSource;
use crate::options::PlanningOptions;
use crate::policy::{ClassPattern, MemberPattern, RuntimePolicy};
use crate::stages::lifecycle::Construction;
use crate::stages::messages::Messages;
use crate::stages::obligations::Obligations;
use crate::stages::{assemble, contracts, demand, elide, gate, lifecycle, limits, obligations, targets};
use crate::unit::Unit;

fn analyze<'a, 's>(unit: Unit<'a, 's>) -> Analysis<'a, 's> {
    let obligations = obligations::obligations(&unit);
    let elements = targets::targets(&unit, &obligations);
    let requirements = contracts::contracts(&unit, &obligations, &elements);
    let (construction, requirements) = lifecycle::lifecycle(&unit, requirements);
    let gated = gate::gate(&unit, &obligations, &requirements);

    // A check that does not fit proves nothing, so elision starts over without trusting its method.
    let mut crowded = vec![false; unit.codes.len()];
    loop {
        let elided = elide::elide(&unit, &requirements, &gated, &crowded);
        let fitted = limits::limits(&unit, &obligations, construction.as_ref(), &requirements, &elided);
        let dropped = requirements.iter().zip(&fitted).filter(|(_, outcome)| matches!(outcome, Outcome::Dropped(_)));
        let mut is_settled = true;
        for method in dropped.filter_map(|(requirement, _)| requirement.site.method()) {
            is_settled &= crowded[method];
            crowded[method] = true;
        }
        if is_settled {
            return Analysis { unit, obligations, construction, requirements, gated, elided, fitted };
        }
    }
}

/// The options and checkers of one run.
pub struct Pipeline {
    policy: RuntimePolicy,
    checkers: Vec<RuntimeChecker>,
    properties: Vec<Property>,
}

/// How much is recorded beside the checks. The checks are the same at each level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What the backend needs. A check may lack its line.
    Checks,
    /// Also lines, and the checks that were proved needless.
    Proofs,
    /// Every flow of every method, with the reason for its fate.
    Reasons,
}

impl Pipeline {
    pub fn new(options: PlanningOptions) -> Self {
        let checkers = crate::checkers::selected(&options);
        let properties = checkers.iter().flat_map(|checker| checker.semantics.properties(&options)).collect();
        Self { policy: RuntimePolicy::new(options), checkers, properties }
    }

    pub fn options(&self) -> &PlanningOptions {
        &self.policy.options
    }

    pub fn recipes(&self) -> Recipes {
        self.properties.iter().map(|property| (property.requirement.name().into(), property.recipe.clone())).collect()
    }

    /// Plans the classes of one loader. Use one for each thread.
    pub fn class_planner<'s>(&'s self, source: &'s dyn DeclarationSource) -> ClassPlanner<'s> {
        ClassPlanner { cx: Context::new(source, &self.policy, &self.checkers, &self.properties) }
    }

    /// The entries that have suppressed no check so far.
    pub fn unused_suppressions(&self) -> impl Iterator<Item = &MemberPattern> {
        self.policy.suppressions.unused()
    }

    /// The `--checked` patterns that have matched no class so far.
    pub fn unused_checked_patterns(&self) -> impl Iterator<Item = &ClassPattern> {
        self.policy.unused_checked_patterns()
    }
}

pub struct ClassPlanner<'s> {
    cx: Context<'s>,
}

impl<'s> ClassPlanner<'s> {
    /// What to lower for [`Self::analyze`].
    pub fn demand(&self, class: &'s ClassDecl, detail: Detail) -> Demand {
        demand::demand(&self.cx, self.cx.env.adopt(class), detail)
    }

    /// Whether a class beside this one gets no check unless it, or a class around it, holds an annotation.
    pub fn is_in_bare_package(&self, class: &ClassDecl) -> bool {
        demand::is_in_bare_package(&self.cx, class)
    }

    pub fn analyze<'a>(&'a self, class: &'s ClassDecl, flow: &'a ClassFlow<'a>, detail: Detail) -> Analysis<'a, 's> {
        analyze(Unit::new(&self.cx, self.cx.env.adopt(class), flow, detail))
    }

    /// The classes that were needed so far and not found.
    pub fn missing_classes(&self) -> BTreeSet<Name> {
        self.cx.env.missing()
    }
}

/// What each stage made of one class.
pub struct Analysis<'a, 's> {
    pub(crate) unit: Unit<'a, 's>,
    pub(crate) obligations: Obligations<'s>,
    pub(crate) construction: Option<Construction<'s>>,
    pub(crate) requirements: Vec<Requirement<'a>>,
    pub(crate) gated: Vec<Outcome>,
    pub(crate) elided: Vec<Outcome>,
    pub(crate) fitted: Vec<Outcome>,
}

/// Checks that a method should have and does not get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall {
    pub method: Name,
    pub why: &'static str,
}

impl<'a, 's> Analysis<'a, 's> {
    /// `digest` is that of the class file.
    pub fn plan(&self, digest: Digest) -> ClassPlan {
        assemble::assemble(&self.messages(), self.construction.as_ref(), &self.requirements, &self.fitted, digest)
    }

    /// Complete only with [`Detail::Reasons`].
    pub fn trace(&self, stage: Stage) -> Vec<MethodTrace> {
        crate::trace::trace(self, stage)
    }

    /// Whether any method is checked code that may be changed.
    pub fn has_checked_code(&self) -> bool {
        self.unit.left_alone.is_none() && self.unit.codes.iter().any(|code| code.is_checked)
    }

    /// Whether the policy never changes this class.
    pub fn is_untouchable(&self) -> bool {
        self.unit.left_alone.is_some()
    }

    pub fn proved_count(&self) -> usize {
        self.fitted.iter().filter(|outcome| matches!(outcome, Outcome::Proved(_))).count()
    }

    pub fn shortfalls(&self) -> Vec<Shortfall> {
        let method_at = |site| match site {
            Site::Event { method, .. } => self.unit.codes[method as usize].method,
            Site::Bridge { bridge, .. } => self.obligations.bridges[bridge as usize].inherited,
        };
        let dropped = self.requirements.iter().zip(&self.fitted).filter_map(|(requirement, outcome)| match outcome {
            Outcome::Dropped(limit) => Some((method_at(requirement.site), limit.describe())),
            _ => None,
        });
        let tangled = self
            .unit
            .methods()
            .filter(|(_, flow, _)| flow.entry_only)
            .map(|(_, _, code)| (code.method, crate::trace::TANGLED));
        let mut all: Vec<_> =
            dropped.chain(tangled).map(|(method, why)| Shortfall { method: method.name().into(), why }).collect();
        all.dedup();
        all
    }

    pub(crate) fn messages(&self) -> Messages<'_, 'a, 's> {
        Messages { unit: &self.unit, obligations: &self.obligations }
    }
}
