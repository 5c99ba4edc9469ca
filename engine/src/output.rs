//! Writes the results, so that a run that fails changes nothing and one that succeeds leaves a whole output.

mod destination;
mod lock;
mod record;
mod rewriting;
mod transaction;

pub use destination::Output;
pub(crate) use rewriting::rewrite;
pub use transaction::{write_file, write_files};
