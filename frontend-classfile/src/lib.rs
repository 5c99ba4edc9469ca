//! Lowers class files into declarations and events. It knows nothing of nullness or of policy.

mod declare;
mod idioms;
mod lower;

pub use declare::declare;
pub use lower::lower;
