//! Packs and unpacks the contents of one entry.

use std::cell::RefCell;

use libdeflater::{CompressionLvl, Compressor, Decompressor, crc32};

use crate::JarError;
use crate::directory::Entry;
use crate::records::{DEFLATED, STORED};
use crate::source::zeroed;

/// Deflate spends at least two bits on a match of at most 258 bytes.
const MAX_DEFLATE_RATIO: u64 = 1032;

/// The fastest level that compresses at all.
const LEVEL: CompressionLvl = match CompressionLvl::new(1) {
    Ok(level) => level,
    Err(_) => panic!("libdeflate has levels 0 to 12"),
};

thread_local! {
    static COMPRESSOR: RefCell<Compressor> = RefCell::new(Compressor::new(LEVEL));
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

pub(crate) fn pack(entry: &Entry, contents: &[u8]) -> Packed {
    let (method, data) = match entry.method {
        STORED => (STORED, contents.to_vec()),
        _ => (DEFLATED, COMPRESSOR.with_borrow_mut(|compressor| deflate(compressor, contents))),
    };
    Packed { data, size: contents.len() as u64, crc: crc32(contents), method }
}

fn deflate(compressor: &mut Compressor, contents: &[u8]) -> Vec<u8> {
    let mut data = vec![0; compressor.deflate_compress_bound(contents.len())];
    let size = compressor.deflate_compress(contents, &mut data).expect("the bound holds for any contents");
    data.truncate(size);
    data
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

pub(crate) fn unpack(entry: &Entry, name: &str, data: &[u8]) -> Result<Vec<u8>, JarError> {
    let (mut contents, size) = (zeroed(entry.size).map_err(JarError::Read)?, entry.size as usize);
    // Some tools call an empty entry deflated, yet write no deflate stream.
    if entry.method == STORED || (data.is_empty() && size == 0) {
        contents.copy_from_slice(data);
    } else if DECOMPRESSOR.with_borrow_mut(|it| it.deflate_decompress(data, &mut contents)) != Ok(size) {
        return Err(JarError::corrupt_entry(name, "it does not inflate to its declared size"));
    }
    if crc32(&contents) != entry.crc {
        return Err(JarError::corrupt_entry(name, "its checksum does not match"));
    }
    Ok(contents)
}
