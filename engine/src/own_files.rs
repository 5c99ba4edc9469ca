//! The names of the files that a run keeps for itself beside its output.

use std::ffi::OsStr;

pub(crate) const DRAFT_PREFIX: &str = ".nullrtc-";
pub(crate) const DRAFT_SUFFIX: &str = ".tmp";
pub(crate) const LOCK: &str = ".nullrtc-lock.tmp";
pub(crate) const RECORD_SUFFIX: &str = ".nullrtc";

/// Such a file is no part of an input.
pub(crate) fn is_own_file(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| is_draft(name) || name.starts_with('.') && name.ends_with(RECORD_SUFFIX))
}

pub(crate) fn is_draft(name: &str) -> bool {
    name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX)
}
