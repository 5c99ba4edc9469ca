//! What the passes know of each flow after a stage, put into words for dumps and explanations.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{FlowKind, InjectionPoint, MemberName, Name};

/// The stages, in the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Events,
    Obligations,
    Types,
    Targets,
    Contracts,
    Lifecycle,
    Policy,
    Elide,
    Plan,
}

impl Stage {
    pub const ALL: [Self; 9] = [
        Self::Events,
        Self::Obligations,
        Self::Types,
        Self::Targets,
        Self::Contracts,
        Self::Lifecycle,
        Self::Policy,
        Self::Elide,
        Self::Plan,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Events => "events",
            Self::Obligations => "obligations",
            Self::Types => "types",
            Self::Targets => "targets",
            Self::Contracts => "contracts",
            Self::Lifecycle => "lifecycle",
            Self::Policy => "policy",
            Self::Elide => "elide",
            Self::Plan => "plan",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Trace {
    pub stage: &'static str,
    /// Keyed as in a plan.
    pub classes: IndexMap<Name, Vec<MethodTrace>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MethodTrace {
    pub name: Name,
    pub descriptor: Name,
    /// For a lambda body, the method in whose source it stands.
    pub lambda_in: Option<Name>,
    #[serde(skip)]
    pub host_descriptor: Option<Name>,
    pub notes: Vec<String>,
    pub events: Vec<EventTrace>,
}

#[derive(Clone, Debug, Serialize)]
pub struct EventTrace {
    /// `e7`; an added bridge has no events, and so no numbers.
    pub id: Option<String>,
    pub kind: FlowKind,
    pub at: InjectionPoint,
    pub line: Option<u16>,
    /// The value that crosses, as a person would name it.
    pub subject: String,
    /// The other field or method concerned, with the class that the instruction names.
    pub member: Option<MemberName>,
    /// What this stage found: where the value comes from, its contract, or its fate.
    pub finding: String,
    pub reasons: Vec<String>,
}

/// A check that is planned or proved needless, for a view of the source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LineMark {
    pub line: u16,
    pub message: String,
    /// Why the value has a contract.
    pub reason: String,
    /// Whether an annotation makes that contract, and not an option.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_declared: bool,
    /// The one that tells whether it has run, counted within its class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<u32>,
    /// For a parameter, whose check has the line of the first statement: its method's name and descriptor, and its path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parameter: Option<(Name, Name, String)>,
    /// Why it needs no check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
}
