//! Instruments classes as a JVM loads them.
//!
//! `nullrtc agent` unpacks a small Java agent (`java/agent`) and the options into a folder. In the JVM, that agent
//! starts the `nullrtc` binary as its helper and hands it each class over a pipe.

mod bundle;
mod error;
mod helper;
mod lifetime;
mod loader;
mod private_folder;
mod probes;
mod protocol;

pub use bundle::{AgentOptions, Unpacked};
pub use error::AgentError;
pub use helper::serve;
