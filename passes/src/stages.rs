//! The passes. Each takes data and returns new data; `planner.rs` shows their order.

pub(crate) mod assemble;
pub(crate) mod bridges;
pub(crate) mod contracts;
pub(crate) mod demand;
pub(crate) mod elide;
pub(crate) mod enforcement;
mod framework_fields;
mod functions;
pub(crate) mod lifecycle;
pub(crate) mod limits;
pub(crate) mod messages;
pub(crate) mod obligations;
pub(crate) mod observe;
mod proofs;
pub(crate) mod requirement;
pub(crate) mod scan;
pub(crate) mod targets;
pub(crate) mod types;
pub(crate) mod unit;
