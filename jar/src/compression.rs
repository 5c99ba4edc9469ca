//! Packs and unpacks the contents of one entry.

use std::cell::RefCell;

use libdeflater::{Decompressor, crc32};

use crate::JarError;
use crate::deflate::Deflater;
use crate::directory::Entry;
use crate::inflate::Inflater;
use crate::records::{DEFLATED, STORED};
use crate::source::zeroed;
use crate::splice::Stream;

/// Deflate spends at least two bits on a match of at most 258 bytes.
const MAX_DEFLATE_RATIO: u64 = 1032;

/// libdeflate leaves its fast loop when less room than this is left.
const INFLATE_SLACK: u64 = 320;

thread_local! {
    static DEFLATER: RefCell<Deflater> = RefCell::new(Deflater::new());
    static INFLATER: RefCell<Box<Inflater>> = RefCell::new(Inflater::new());
    static DECOMPRESSOR: RefCell<Decompressor> = RefCell::new(Decompressor::new());
}

/// New contents for an entry, ready to be written.
#[derive(Debug)]
pub struct Packed {
    pub(crate) data: Vec<u8>,
    pub(crate) size: u64,
    pub(crate) crc: u32,
    pub(crate) method: u16,
}

/// The contents of an entry, with what speeds up packing a changed copy of them.
#[derive(Debug, Default)]
pub struct Original {
    contents: Vec<u8>,
    stream: Option<Box<Stream>>,
}

impl Original {
    pub fn contents(&self) -> &[u8] {
        &self.contents
    }
}

impl From<Vec<u8>> for Original {
    fn from(contents: Vec<u8>) -> Self {
        Self { contents, stream: None }
    }
}

pub(crate) fn pack(entry: &Entry, original: &Original, contents: &[u8]) -> Packed {
    let kept = || original.stream.as_ref()?.keep_for(&original.contents, contents);
    let (method, data) = match entry.method {
        STORED => (STORED, contents.to_vec()),
        _ => (DEFLATED, DEFLATER.with_borrow_mut(|it| it.deflate(contents, kept()))),
    };
    Packed { data, size: contents.len() as u64, crc: crc32(contents), method }
}

/// Refuses what the directory alone shows to be unreadable.
pub(crate) fn check_readable(entry: &Entry, name: &str) -> Result<(), JarError> {
    let size_is_possible = match entry.method {
        _ if entry.is_encrypted => return Err(JarError::Encrypted { entry: name.to_owned() }),
        STORED => entry.size == entry.packed_size,
        // Even data that does not compress grows by far less than half.
        DEFLATED => {
            entry.size / MAX_DEFLATE_RATIO <= entry.packed_size && entry.packed_size / 2 <= entry.size.max(1 << 16)
        }
        method => return Err(JarError::UnknownMethod { entry: name.to_owned(), method }),
    };
    if size_is_possible { Ok(()) } else { Err(JarError::corrupt_entry(name, "its size does not fit its packed size")) }
}

pub(crate) fn unpack_to_change(entry: &Entry, name: &str, data: &[u8]) -> Result<Original, JarError> {
    let inflate = || INFLATER.with_borrow_mut(|it| it.inflate(data, entry.size.try_into().ok()?));
    match (entry.method == DEFLATED).then(inflate).flatten() {
        Some((contents, stream)) if crc32(&contents) == entry.crc => {
            Ok(Original { contents, stream: Some(Box::new(stream)) })
        }
        _ => unpack(entry, name, data).map(Original::from),
    }
}

pub(crate) fn unpack(entry: &Entry, name: &str, data: &[u8]) -> Result<Vec<u8>, JarError> {
    let (mut contents, size) = (zeroed(entry.size + INFLATE_SLACK).map_err(JarError::Read)?, entry.size as usize);
    // Some tools call an empty entry deflated, yet write no deflate stream.
    if entry.method == STORED || (data.is_empty() && size == 0) {
        contents[..size].copy_from_slice(data);
    } else if DECOMPRESSOR.with_borrow_mut(|it| it.deflate_decompress(data, &mut contents)) != Ok(size) {
        return Err(JarError::corrupt_entry(name, "it does not inflate to its declared size"));
    }
    contents.truncate(size);
    if crc32(&contents) != entry.crc {
        return Err(JarError::corrupt_entry(name, "its checksum does not match"));
    }
    Ok(contents)
}
