//! Whether a flow is enforced. The policy knows of no property.

mod rules;
mod suppressions;

pub(crate) use rules::{MethodPolicy, Policy, Rule};
pub(crate) use suppressions::Suppressions;
