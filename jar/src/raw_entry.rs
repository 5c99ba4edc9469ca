//! An entry as it lies in the file: its local header and its packed data.

use std::ops::Range;

use zerocopy::FromBytes;

use crate::JarError;
use crate::directory::Entry;
use crate::records::LocalHeader;

const MAX_HEADER_SIZE: u64 = LocalHeader::SIZE + 2 * u16::MAX as u64;

pub(crate) struct RawEntry<'b> {
    pub extra: &'b [u8],
    /// As much of the packed data as was read.
    pub data: &'b [u8],
    /// Where all of the packed data lies in the source.
    pub data_range: Range<u64>,
}

impl<'b> RawEntry<'b> {
    /// What to read of the source for the header and at least the first `wanted` bytes of the data.
    pub(crate) fn range(entry: &Entry, wanted: u64) -> Range<u64> {
        entry.room.start..entry.room.start + header_room(entry) + wanted.min(entry.packed_size)
    }

    /// `bytes` are those of a [`Self::range`].
    pub(crate) fn parse(bytes: &'b [u8], entry: &Entry, name: &str) -> Result<Self, JarError> {
        let fields = match LocalHeader::read_from_prefix(bytes) {
            Ok((LocalHeader { signature: LocalHeader::SIGNATURE, fields }, _)) => fields,
            _ => return Err(JarError::corrupt_entry(name, "its header is not where the directory says")),
        };
        let extra_start = size_of::<LocalHeader>() + usize::from(fields.name_len);
        let header_size = extra_start + usize::from(fields.extra_len);
        if header_size as u64 > header_room(entry) {
            return Err(JarError::corrupt_entry(name, "its data runs into what follows it"));
        }
        let (header, rest) = bytes.split_at(header_size);
        let data = &rest[..entry.packed_size.min(rest.len() as u64) as usize];
        let data_start = entry.room.start + header_size as u64;
        Ok(Self { extra: &header[extra_start..], data, data_range: data_start..data_start + entry.packed_size })
    }

    pub(crate) fn unread_data(&self) -> Range<u64> {
        self.data_range.start + self.data.len() as u64..self.data_range.end
    }
}

fn header_room(entry: &Entry) -> u64 {
    (entry.room.end - entry.room.start - entry.packed_size).min(MAX_HEADER_SIZE)
}
