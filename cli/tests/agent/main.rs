//! `nullrtc agent` on real JVMs.
//!
//! Programs run on the default JDK and on that of `NULLRTC_SECOND_JDK`.

mod bare_packages;
mod loaders;
mod neighbours;
mod options;
mod owners;
mod plans;
#[cfg(target_os = "linux")]
mod process;
mod reporting;
mod site;
mod trails;
#[cfg(target_os = "linux")]
mod unpacking;
