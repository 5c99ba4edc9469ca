//! What the stages find out about each flow.

use nullrtc_ir::{EventId, FlowKind, Proof};

use crate::checker::{Position, SignaturePart, Verdict};
use crate::policy::Rule;

/// One checker's contract for one flow. Later stages give each an [`Outcome`], in a vector of the same order.
#[derive(Clone, Debug)]
pub(crate) struct Requirement<'a> {
    pub(crate) site: Site,
    pub(crate) kind: FlowKind,
    /// Its place among the checkers.
    pub(crate) checker: usize,
    pub(crate) verdict: Verdict<'a>,
    /// Where the type argument stands that gives the contract.
    pub(crate) promise: Option<Position<'a, 'a>>,
}

/// A contract that follows from a value's type, and the kind of check that it makes.
#[derive(Clone)]
pub(crate) struct Typed<'a> {
    pub(crate) kind: FlowKind,
    pub(crate) verdict: Verdict<'a>,
    pub(crate) promise: Option<Position<'a, 'a>>,
}

/// What holds on every path.
pub(super) fn all_of<'a>(paths: impl Iterator<Item = Typed<'a>>) -> Option<Typed<'a>> {
    paths.reduce(|mut all, next| {
        all.verdict.contract.intersect(&next.verdict.contract);
        if next.verdict.binds() { all } else { next }
    })
}

/// Requirements are sorted by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Site {
    /// `method` counts the methods of the flow.
    Event { method: u32, event: EventId },
    /// `bridge` counts the bridges of the obligations.
    Bridge { bridge: u32, part: SignaturePart },
}

impl Site {
    pub(crate) fn method(self) -> Option<usize> {
        match self {
            Self::Event { method, .. } => Some(method as usize),
            Self::Bridge { .. } => None,
        }
    }

    pub(crate) fn shares_method_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Bridge { bridge: a, .. }, Self::Bridge { bridge: b, .. }) => a == b,
            _ => self.method() == other.method(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// It has no contract.
    Free,
    Refused(Rule),
    Planned,
    Proved(Proof),
    Dropped(Limit),
}

/// Why a check that is wanted does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Limit {
    MethodSize,
    ConstantPool,
    NoHelper,
}

impl Limit {
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::MethodSize => "the method would grow past what HotSpot compiles or the JVM loads",
            Self::ConstantPool => "the constant pool is full",
            Self::NoHelper => "this interface cannot hold the helper method that the check needs",
        }
    }
}

/// The runs of `requirements` that belong to one method or bridge, each with the index of its first.
pub(crate) fn by_method<'r, 'a>(
    requirements: &'r [Requirement<'a>],
) -> impl Iterator<Item = (usize, &'r [Requirement<'a>])> {
    let runs = requirements.chunk_by(|a, b| a.site.shares_method_with(b.site));
    runs.scan(0, |next, run| Some((std::mem::replace(next, *next + run.len()), run)))
}
