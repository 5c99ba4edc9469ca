//! Lets a named module reach the run-time library on the module path.

use std::path::Path;

use nullrtc_backend_bytecode::require_module;
use nullrtc_classfile::ClassFile;

use crate::{Error, Result, shown};

pub(crate) const LIBRARY_MODULE: &str = "nullrtc.runtime";

/// The bytes of the `module-info.class` at `path`, once it requires the library.
pub fn requiring_library(path: &Path) -> Result<Vec<u8>> {
    let bytes = std::fs::read(path).map_err(Error::reading(path))?;
    let descriptor = ClassFile::parse(&bytes).map_err(Error::reading(path))?;
    require_module(&descriptor, LIBRARY_MODULE).map_err(|source| Error::Instrument { class: shown(path), source })
}
