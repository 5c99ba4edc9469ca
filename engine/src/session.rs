//! What all jobs of one command share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nullrtc_passes::ExternalContracts;

use crate::error::{Error, Result};
use crate::summary::Summary;

pub struct Session<'a> {
    /// Where else to read declarations.
    pub class_path: &'a [PathBuf],
    /// What to add to those declarations.
    pub contracts: &'a Arc<ExternalContracts>,
    pub threads: usize,
    pub observer: &'a dyn Observer,
    /// Filled as the work goes on.
    pub summary: &'a Summary,
}

/// Follows a job, and may stop it. Any thread calls it.
pub trait Observer: Sync {
    /// So many more files are to be read.
    fn expect(&self, _files: usize) {}
    fn advance(&self) {}
    /// Another run is writing to this folder.
    fn wait_for(&self, _folder: &Path) {}
    /// A job that is stopped removes what it has drafted, and fails.
    fn wants_stop(&self) -> bool {
        false
    }
}

pub struct Unobserved;

impl Observer for Unobserved {}

pub(crate) fn go_on(observer: &dyn Observer) -> Result<()> {
    if observer.wants_stop() { Err(Error::Interrupted) } else { Ok(()) }
}
