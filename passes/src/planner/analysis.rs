//! What the stages made of one class.

use nullrtc_ir::{ClassPlan, Digest, InjectionPoint, LineMark, MethodUsage, Name};

use crate::policy::{Policy, Suppressions};
use crate::stages::assemble;
use crate::stages::demand::Detail;
use crate::stages::lifecycle::Construction;
use crate::stages::messages::Messages;
use crate::stages::obligations::Obligations;
use crate::stages::observe::{Observed, probe_for};
use crate::stages::requirement::{Outcome, Requirement, Site};
use crate::stages::types::ReceiverTypes;
use crate::stages::unit::Unit;

pub(super) const TANGLED: &str = "the code is too tangled to follow, so only its parameters are checked";

pub struct Analysis<'a, 's> {
    pub(super) policy: Policy<'a, 's>,
    pub(super) suppressions: &'s Suppressions,
    pub(super) unit: Unit<'a, 's>,
    pub(super) obligations: Obligations<'s>,
    pub(super) types: ReceiverTypes<'a, 's>,
    pub(super) construction: Option<Construction<'s>>,
    pub(super) requirements: Vec<Requirement<'a>>,
    pub(super) enforced: Vec<Outcome>,
    pub(super) elided: Vec<Outcome>,
    pub(super) fitted: Vec<Outcome>,
    pub(super) observed: Observed,
}

/// Checks that a method should have and does not get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall {
    pub method: Name,
    pub why: String,
}

impl<'a, 's> Analysis<'a, 's> {
    /// `digest` is that of the class file.
    pub fn plan(&self, digest: Digest, detail: Detail) -> ClassPlan {
        let plan = assemble::assemble(
            &self.messages(),
            self.policy.checkers,
            detail,
            self.construction.as_ref(),
            &self.requirements,
            &self.fitted,
            &self.observed.observations,
        );
        let has_site_keys = self.policy.checkers.properties.iter().any(|property| property.recipe.takes_site_key());
        ClassPlan { digest, own: has_site_keys && self.policy.env.selection.is_own(&self.unit.class.name), ..plan }
    }

    /// The checks that are planned or proved, as far as they have a line.
    pub fn marks(&self) -> Vec<LineMark> {
        let mut marks = Vec::new();
        for (requirement, outcome) in self.requirements.iter().zip(&self.fitted).filter(|(it, _)| !it.kind.is_hook()) {
            let proof = match outcome {
                Outcome::Planned => None,
                Outcome::Proved(proof) => Some(proof.to_string()),
                Outcome::Free | Outcome::Refused(_) | Outcome::Dropped(_) => continue,
            };
            let (at, _, Some(line)) = assemble::locate(&self.unit, requirement.site) else { continue };
            let Some(place) = requirement.site.method() else { continue };
            let (method, observations) = (self.unit.policies[place].method, self.observed.observations.get(place));
            let path = requirement.verdict.path().filter(|_| at == InjectionPoint::Entry && !method.is_lambda());
            marks.extend(self.policy.checkers.required_by(&requirement.verdict).map(|property| LineMark {
                line,
                message: self.messages().of(requirement, property),
                reason: requirement.verdict.to_string(),
                is_declared: requirement.verdict.is_declared(),
                probe: observations.and_then(|it| probe_for(it, at)).filter(|_| proof.is_none()),
                parameter:
                    path.as_ref().map(|path| (method.name().into(), method.descriptor().into(), path.to_string())),
                proof: proof.clone(),
            }));
        }
        marks
    }

    pub fn into_usage(self) -> Vec<MethodUsage> {
        self.observed.usage
    }

    /// Whether any method is checked code that may be changed.
    pub fn has_checked_code(&self) -> bool {
        self.unit.left_alone.is_none() && self.unit.policies.iter().any(|code| code.is_checked)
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
            Site::Event { method, .. } => self.unit.policies[method as usize].method,
            Site::Bridge { bridge, .. } => self.obligations.bridges[bridge as usize].inherited,
        };
        let dropped = self.requirements.iter().zip(&self.fitted).filter_map(|(requirement, outcome)| match outcome {
            Outcome::Dropped(limit) => {
                Some((method_at(requirement.site), format!("checks were dropped, since {}", limit.describe())))
            }
            _ => None,
        });
        let tangled = self
            .unit
            .methods()
            .filter(|(_, flow, _)| flow.entry_only)
            .map(|(_, _, code)| (code.method, TANGLED.into()));
        let mut all: Vec<_> =
            dropped.chain(tangled).map(|(method, why)| Shortfall { method: method.name().into(), why }).collect();
        all.dedup();
        all
    }

    pub(super) fn messages(&self) -> Messages<'_, 'a, 's> {
        Messages { unit: &self.unit, obligations: &self.obligations }
    }
}
