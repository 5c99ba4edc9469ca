//! Instruments classes as a JVM loads them.
//!
//! `nullrtc agent` unpacks a small Java agent (`java/agent`) and the options into a folder. In the JVM, that
//! agent starts this binary as its helper and hands it each class over a pipe.

mod bundle;
mod helper;
#[cfg(unix)]
mod lifetime;
mod loader;
mod private_folder;
mod protocol;
mod roots;

pub(crate) use bundle::unpack;
pub(crate) use helper::serve;
