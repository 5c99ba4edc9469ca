//! Turns the declarations and events of a class into a plan. It sees no class bytes and no files.
//!
//! Three questions stay apart. A checker says **what contract** applies to a value, the policy says **whether** that
//! flow is enforced, and the plan's injection points, taken from the events, say **where**.
//!
//! Each module imports only from those before it in this list:
//!
//! 1. `frameworks`, `test_tools`, `external`, `pattern` and `options`: what is known beforehand, and what the user asked for.
//! 2. `resolution`: the classes that a loader sees, and what follows from their declarations.
//! 3. `checker`: what a checker tells the framework. The checkers themselves are in `checkers`.
//! 4. `policy`: the rules that keep a check out.
//! 5. `stages`: the passes.
//! 6. `planner`: their order.

mod checker;
mod checkers;
mod external;
mod frameworks;
mod options;
mod pattern;
mod planner;
mod policy;
mod resolution;
mod stages;
mod test_tools;

pub use checkers::CHECKER_NAMES;
pub use external::{BadEntry, ExternalContracts};
pub use options::{
    AnnotationNames, Defaults, Mode, OnViolation, PlanningOptions, TargetKind, TargetKinds, UnusedOption, When,
};
pub use pattern::{ClassPattern, MemberPattern, PatternError};
pub use planner::{Analysis, ClassPlanner, Pipeline, Shortfall};
pub use resolution::DeclarationSource;
pub use stages::demand::Detail;

/// How much stack a thread that plans needs, for the deepest hierarchy that is followed.
pub const STACK_SIZE: usize = 128 << 20;
