//! The bytes of a jar, read by position from any thread.
//!
//! A file is held open and never opened again, so replacing it by rename changes nothing here.
//! It is not mapped: mapped pages count as the process's memory, and a file that shrinks would crash it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use rawzip::{FileReader, ReaderAt};

/// Up to this size, one read of the whole file is about as cheap as the reads that find its directory.
const SMALL_FILE: u64 = 32 << 10;

const BLOCK: u64 = 256 << 10;

/// A range of a file, or of bytes in memory.
pub(crate) struct Source {
    backing: Arc<Backing>,
    start: u64,
    len: u64,
}

enum Backing {
    File {
        reader: FileReader,
        /// Each is read on first use. One that cannot be is `None`.
        blocks: Vec<OnceLock<Option<Vec<u8>>>>,
        _permit: DescriptorPermit,
    },
    Memory(Vec<u8>),
}

impl Source {
    /// If the file's length `fits_in_memory`, it is read in blocks, and those are kept.
    pub(crate) fn open(path: &Path, fits_in_memory: impl FnOnce(u64) -> bool) -> io::Result<Self> {
        let file = File::open(path)?;
        let len = file.metadata()?.len();
        if len > SMALL_FILE
            && let Some(permit) = DescriptorPermit::acquire()
        {
            let block_count = if fits_in_memory(len) { len.div_ceil(BLOCK) } else { 0 };
            let blocks = (0..block_count).map(|_| OnceLock::new()).collect();
            return Ok(Self {
                backing: Arc::new(Backing::File { reader: file.into(), blocks, _permit: permit }),
                start: 0,
                len,
            });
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
        if range.end <= self.len
            && let Some(held) = self.backing.held(self.start + range.start..self.start + range.end)
        {
            return Ok(held.into());
        }
        let mut bytes = zeroed(range.end - range.start)?;
        self.read_exact_at(&mut bytes, range.start)?;
        Ok(bytes.into())
    }
}

impl Backing {
    /// `None` if `range` has to be read from the file.
    fn held(&self, range: Range<u64>) -> Option<&[u8]> {
        let (bytes, start) = match self {
            Self::Memory(bytes) => (bytes, 0),
            Self::File { reader, blocks, .. } => {
                let start = range.start - range.start % BLOCK;
                let read = || {
                    let mut block = zeroed(BLOCK).ok()?;
                    let length = reader.read_at(&mut block, start).ok()?;
                    block.truncate(length);
                    Some(block)
                };
                (blocks.get((start / BLOCK) as usize)?.get_or_init(read).as_ref()?, start)
            }
        };
        bytes.get((range.start - start) as usize..(range.end - start) as usize)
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
