//! Reads and rewrites jars, knowing nothing of what their entries hold.
//!
//! A [`Jar`] needs only its directory in memory, and any thread may read or pack an entry.
//! A [`JarWriter`] streams out the same jar with some entries replaced.

mod compression;
mod directory;
mod error;
mod headers;
mod jar;
mod layout;
mod limits;
mod manifest;
mod raw_entry;
mod records;
mod signature;
mod source;
mod writer;

pub use compression::Packed;
pub use error::JarError;
pub use jar::Jar;
pub use layout::{ClassEntry, class_entry, is_nested_library};
pub use limits::{EXPANSION_ALLOWANCE, MAX_ENTRY_SIZE, MAX_EXPANSION_RATIO, MAX_NESTED_LIBRARY_SIZE, MAX_NESTING};
pub use writer::{JarWriter, Signatures};
