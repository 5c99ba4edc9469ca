//! Applies a class's plan to its bytes.
//!
//! Checks are straight-line code, and so are observations, which add only variables of type `Object`. So no stack map
//! frame is computed and no other class is ever consulted. The constant pool only grows, so all that the plan does not
//! name is a byte copy. A plan may have been edited by hand: each part of it is tested against the class before
//! anything is made from it.

mod additions;
mod assembler;
mod assertions;
mod bridge;
mod callee;
mod check;
mod class;
mod code;
mod emitter;
mod error;
mod helper;
mod lifecycle;
mod members;
mod method;
mod module;
mod names;
mod observation;
mod original;
mod pool;
mod reference;
mod scan;
mod serial_version;

pub use class::instrument;
pub use error::ApplyError;
pub use module::require_module;
