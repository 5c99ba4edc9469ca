//! An open jar.

use std::fmt;
use std::path::Path;

use crate::compression::{self, Packed};
use crate::directory::Directory;
use crate::limits::{self, MAX_NESTING};
use crate::raw_entry::RawEntry;
use crate::records::STORED;
use crate::source::Source;
use crate::{JarError, manifest, signature};

/// Entries are addressed by index, in the order of the central directory. An index past the end panics.
pub struct Jar {
    pub(crate) source: Source,
    pub(crate) directory: Directory,
    depth: usize,
    expansion_limit: u64,
}

impl Jar {
    /// Reads the central directory only.
    pub fn open(path: &Path) -> Result<Jar, JarError> {
        let source = Source::open(path).map_err(JarError::Read)?;
        let expansion_limit = limits::expansion_limit(source.len());
        Self::new(source, 0, expansion_limit)
    }

    pub fn len(&self) -> usize {
        self.directory.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.directory.entries.is_empty()
    }

    /// A name that is not UTF-8 is shown with `\xNN` escapes.
    pub fn name(&self, index: usize) -> &str {
        self.directory.name(index)
    }

    /// The inflated size, as declared.
    pub fn size(&self, index: usize) -> u64 {
        self.directory.entries[index].size
    }

    /// The inflated contents, checked against their size and CRC.
    pub fn read(&self, index: usize) -> Result<Vec<u8>, JarError> {
        let (entry, name) = (&self.directory.entries[index], self.name(index));
        let limit = limits::size_limit(name);
        if entry.size > limit {
            return Err(JarError::EntryTooLarge { entry: name.to_owned(), size: entry.size, limit });
        }
        compression::check_readable(entry, name)?;
        let bytes = self.source.read(RawEntry::range(entry, entry.packed_size)).map_err(JarError::Read)?;
        compression::unpack(entry, name, RawEntry::parse(&bytes, entry, name)?.data)
    }

    /// Opens a jar inside this one: in place if it is stored, else inflated into memory.
    pub fn nested(&self, index: usize) -> Result<Jar, JarError> {
        let (entry, name) = (&self.directory.entries[index], self.name(index));
        if self.depth == MAX_NESTING {
            return Err(JarError::NestedTooDeep { entry: name.to_owned(), limit: MAX_NESTING });
        }
        let source = if entry.method == STORED {
            compression::check_readable(entry, name)?;
            let header = self.source.read(RawEntry::range(entry, 0)).map_err(JarError::Read)?;
            self.source.slice(RawEntry::parse(&header, entry, name)?.data_range)
        } else {
            Source::in_memory(self.read(index)?)
        };
        let limit = limits::nested_expansion_limit(self.expansion_limit, self.source.len(), entry.packed_size);
        Self::new(source, self.depth + 1, limit)
            .map_err(|error| JarError::Nested { entry: name.to_owned(), source: Box::new(error) })
    }

    pub fn is_multi_release(&self) -> Result<bool, JarError> {
        // Of several manifests, Java reads the last.
        match self.names().rposition(manifest::is_manifest) {
            Some(index) => Ok(manifest::is_multi_release(&self.read(index)?)),
            None => Ok(false),
        }
    }

    /// Whether it holds a signature file and a signature block. The signature is not verified.
    pub fn is_signed(&self) -> bool {
        self.names().any(signature::is_signature_file) && self.names().any(signature::is_signature_block)
    }

    /// Compresses new contents for an entry. A stored entry stays stored.
    pub fn pack(&self, index: usize, contents: &[u8]) -> Packed {
        compression::pack(&self.directory.entries[index], contents)
    }

    fn new(source: Source, depth: usize, expansion_limit: u64) -> Result<Jar, JarError> {
        let jar = Self { directory: Directory::read(&source)?, source, depth, expansion_limit };
        match jar.readable_size() {
            size if size > expansion_limit => Err(JarError::ExpandsTooMuch { size, limit: expansion_limit }),
            _ => Ok(jar),
        }
    }

    /// Entries too large to read are at most copied, so they cost no more than the room that they take.
    fn readable_size(&self) -> u64 {
        let is_readable = |&index: &usize| self.size(index) <= limits::size_limit(self.name(index));
        (0..self.len()).filter(is_readable).map(|index| self.size(index)).sum()
    }

    fn names(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.len()).map(|index| self.name(index))
    }
}

impl fmt::Debug for Jar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Jar").field("entries", &self.len()).finish_non_exhaustive()
    }
}
