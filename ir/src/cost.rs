//! Upper bounds on what applying a plan adds to a class, so that the passes can plan no more than fits.
//!
//! The bytes of code for each kind of check are in the table of [`FlowKind`](crate::FlowKind).

/// Bytes of code that load a site key, where the recipe takes one.
pub const BYTES_PER_SITE_KEY: usize = 3;

/// Bytes of code that set aside, and bring back, an argument that lies above the checked one.
pub const BYTES_PER_LATER_ARGUMENT: usize = 8;

/// Bytes of code for an observation, as long as its method has fewer than 256 variables. A call's start and its result
/// share theirs, and take [`BYTES_PER_LATER_ARGUMENT`] more for each argument, if they set any aside.
pub const BYTES_PER_OBSERVATION: usize = 24;
/// What that is multiplied by for a method with more variables, whose loads and stores are twice as long.
pub const WIDE_FACTOR: usize = 2;
/// Bytes of code that clear a shadow at the start of its method.
pub const BYTES_PER_SHADOW: usize = 3;
/// The variables that observations need beside the shadows, for all but very long calls.
pub const SPARE_LOCALS: usize = 32;
/// Bytes of code for a check, with its site key and a few later arguments.
pub const BYTES_PER_CHECK: usize = 32;
/// Constants for all the methods that observations call.
pub const CONSTANTS_FOR_HOOKS: usize = 128;

/// For each method reference that is wrapped.
pub const CONSTANTS_PER_REFERENCE: usize = 16;
/// Constants for the mark, the recipes' methods and their helpers.
pub const FIXED_CONSTANTS: usize = 96;
/// More, for the helpers of `--scan`.
pub const CONSTANTS_FOR_SCANS: usize = 128;
/// For each distinct message or site key.
pub const CONSTANTS_PER_TEXT: usize = 2;
pub const CONSTANTS_PER_BRIDGE: usize = 8;
/// For each class in the `throws` clause of a bridge.
pub const CONSTANTS_PER_EXCEPTION: usize = 2;
/// For each field that a constructor must set, with its message and site key.
pub const CONSTANTS_PER_REQUIRED_FIELD: usize = 7;
/// For each step of the longest chain of `this(...)` calls.
pub const CONSTANTS_PER_DEPTH: usize = 12;
