//! Turns the declarations and events of a class into a plan. It sees no class bytes and no files.
//!
//! Three questions stay apart. A checker says **what contract** applies to a value, the policy says **whether** that
//! flow is enforced, and the plan's injection points, taken from the events, say **where**. The order of the stages
//! is in `planner.rs`.

mod checker;
mod checkers;
mod context;
mod decision;
mod environment;
mod options;
mod planner;
mod policy;
mod reason;
mod stages;
mod trace;
mod unit;

pub use checkers::CHECKER_NAMES;
pub use environment::DeclarationSource;
pub use options::{AnnotationNames, Defaults, Mode, OnViolation, PlanningOptions, TargetKind, TargetKinds};
pub use planner::{Analysis, ClassPlanner, Detail, Pipeline, Shortfall};
pub use policy::{ClassPattern, MemberPattern, PatternError};

/// How much stack a thread that plans needs, for the deepest hierarchy that is followed.
pub const STACK_SIZE: usize = 128 << 20;
