//! The fixed parts of zip records, as in section 4.3 of PKWARE's APPNOTE.
//!
//! `rawzip` parses these too, but neither shows every field nor writes a stored entry that `ZipInputStream` accepts.

use zerocopy::little_endian::{U16, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes};

pub(crate) const STORED: u16 = 0;
pub(crate) const DEFLATED: u16 = 8;

pub(crate) const FLAG_ENCRYPTED: u16 = 1 << 0;
pub(crate) const FLAG_DATA_DESCRIPTOR: u16 = 1 << 3;

pub(crate) const DATA_DESCRIPTOR_SIGNATURE: [u8; 4] = *b"PK\x07\x08";
pub(crate) const ZIP64_EXTRA_ID: u16 = 1;
pub(crate) const ZIP64_VERSION: u16 = 45;

/// The fields that an entry's local and central headers share.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct EntryFields {
    pub version_needed: U16,
    pub flags: U16,
    pub method: U16,
    pub modified: U32,
    pub crc: U32,
    pub packed_size: U32,
    pub size: U32,
    pub name_len: U16,
    pub extra_len: U16,
}

/// Followed by the name, the extra fields and the data.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct LocalHeader {
    pub signature: [u8; 4],
    pub fields: EntryFields,
}

impl LocalHeader {
    pub(crate) const SIGNATURE: [u8; 4] = *b"PK\x03\x04";
    pub(crate) const SIZE: u64 = size_of::<Self>() as u64;
}

/// Followed by the name, the extra fields and the comment.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct CentralHeader {
    pub signature: [u8; 4],
    pub version_made_by: U16,
    pub fields: EntryFields,
    pub comment_len: U16,
    pub disk: U16,
    pub internal_attributes: U16,
    pub external_attributes: U32,
    pub local_header_offset: U32,
}

impl CentralHeader {
    pub(crate) const SIGNATURE: [u8; 4] = *b"PK\x01\x02";
}

/// Followed by the jar's comment.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct End {
    pub signature: [u8; 4],
    pub disk: U16,
    pub directory_disk: U16,
    pub entries_on_disk: U16,
    pub entries: U16,
    pub directory_size: U32,
    pub directory_offset: U32,
    pub comment_len: U16,
}

impl End {
    pub(crate) const SIGNATURE: [u8; 4] = *b"PK\x05\x06";
    pub(crate) const SIZE: u64 = size_of::<Self>() as u64;
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct Zip64End {
    pub signature: [u8; 4],
    pub size_of_rest: U64,
    pub version_made_by: U16,
    pub version_needed: U16,
    pub disk: U32,
    pub directory_disk: U32,
    pub entries_on_disk: U64,
    pub entries: U64,
    pub directory_size: U64,
    pub directory_offset: U64,
}

impl Zip64End {
    pub(crate) const SIGNATURE: [u8; 4] = *b"PK\x06\x06";
    pub(crate) const SIZE_OF_REST: u64 = size_of::<Self>() as u64 - 12;
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct Zip64Locator {
    pub signature: [u8; 4],
    pub disk: U32,
    pub zip64_end_offset: U64,
    pub disks: U32,
}

impl Zip64Locator {
    pub(crate) const SIGNATURE: [u8; 4] = *b"PK\x06\x07";
}

/// A size or offset as a 32-bit field. All ones means that Zip64 holds the value.
pub(crate) fn narrow(value: u64) -> U32 {
    u32::try_from(value).unwrap_or(u32::MAX).into()
}

pub(crate) fn needs_zip64(value: u64) -> bool {
    narrow(value) == u32::MAX
}
