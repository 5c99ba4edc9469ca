//! The bytes of a jar, read by position from any thread.
//!
//! A file is held open and never opened again, so replacing it by rename changes nothing here.
//! It is not mapped: mapped pages count as the process's memory, and a file that shrinks would crash it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use rawzip::{FileReader, ReaderAt};

/// Up to this size, one read of the whole file is about as cheap as the reads that find its directory.
const SMALL_FILE: u64 = 32 << 10;

/// A range of a file, or of bytes in memory.
pub(crate) struct Source {
    backing: Arc<Backing>,
    start: u64,
    len: u64,
}

enum Backing {
    File { reader: FileReader, _permit: DescriptorPermit },
    Memory(Vec<u8>),
}

impl Source {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let len = file.metadata()?.len();
        if len > SMALL_FILE
            && let Some(permit) = DescriptorPermit::acquire()
        {
            let backing = Arc::new(Backing::File { reader: file.into(), _permit: permit });
            return Ok(Self { backing, start: 0, len });
        }
        let mut bytes = with_capacity(len)?;
        file.take(len).read_to_end(&mut bytes)?;
        Ok(Self::in_memory(bytes))
    }

    pub(crate) fn in_memory(bytes: Vec<u8>) -> Self {
        Self { start: 0, len: bytes.len() as u64, backing: Arc::new(Backing::Memory(bytes)) }
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    /// `range` must lie inside this source.
    pub(crate) fn slice(&self, range: Range<u64>) -> Self {
        Self { backing: Arc::clone(&self.backing), start: self.start + range.start, len: range.end - range.start }
    }

    pub(crate) fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        if let Backing::Memory(bytes) = &*self.backing
            && range.end <= self.len
        {
            return Ok(bytes[(self.start + range.start) as usize..(self.start + range.end) as usize].into());
        }
        let mut bytes = zeroed(range.end - range.start)?;
        self.read_exact_at(&mut bytes, range.start)?;
        Ok(bytes.into())
    }
}

/// Spares a system call for each entry when a source is read from front to back.
pub(crate) struct Window<'s> {
    source: &'s Source,
    held: Range<u64>,
    /// Only grows, so that it is cleared once.
    buffer: Vec<u8>,
}

impl<'s> Window<'s> {
    const READ_AHEAD: u64 = 64 << 10;

    pub(crate) fn new(source: &'s Source) -> Self {
        Self { source, held: 0..0, buffer: Vec::new() }
    }

    /// `range` must be small enough to hold.
    pub(crate) fn read(&mut self, range: Range<u64>) -> io::Result<&[u8]> {
        if range.start < self.held.start || range.end > self.held.end {
            let goes_on = (self.held.start..self.held.end + Self::READ_AHEAD).contains(&range.start);
            let ahead = if goes_on { self.source.len.min(range.start + Self::READ_AHEAD) } else { 0 };
            let length = (range.end.max(ahead) - range.start) as usize;
            self.buffer.resize(self.buffer.len().max(length), 0);
            self.held = range.start..range.start;
            self.source.read_exact_at(&mut self.buffer[..length], range.start)?;
            self.held.end += length as u64;
        }
        Ok(&self.buffer[(range.start - self.held.start) as usize..(range.end - self.held.start) as usize])
    }
}

impl ReaderAt for Source {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let offset = offset.min(self.len);
        let len = (self.len - offset).min(buffer.len() as u64) as usize;
        match &*self.backing {
            Backing::File { reader, .. } => reader.read_at(&mut buffer[..len], self.start + offset),
            Backing::Memory(bytes) => bytes.read_at(&mut buffer[..len], self.start + offset),
        }
    }
}

/// A buffer whose size the input chose: running out of memory is an error, not an abort.
pub(crate) fn zeroed(len: u64) -> io::Result<Vec<u8>> {
    let mut bytes = with_capacity(len)?;
    bytes.resize(len as usize, 0);
    Ok(bytes)
}

fn with_capacity(len: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len.try_into().unwrap_or(usize::MAX))?;
    Ok(bytes)
}

/// The right to hold a file open. Jars get half of the process's descriptors; further ones are read into memory.
struct DescriptorPermit {
    _counted: Arc<()>,
}

impl DescriptorPermit {
    fn acquire() -> Option<Self> {
        // The default limit, 256 on macOS, is less than a long class path needs.
        static BUDGET: LazyLock<u64> = LazyLock::new(|| rlimit::increase_nofile_limit(8192).unwrap_or(256) / 2);
        static PERMITS: LazyLock<Arc<()>> = LazyLock::new(Arc::default);
        let permit = Self { _counted: Arc::clone(&PERMITS) };
        (Arc::strong_count(&PERMITS) as u64 <= *BUDGET).then_some(permit)
    }
}
