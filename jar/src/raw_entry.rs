//! An entry as it lies in the file: its local header and its packed data.

use std::borrow::Cow;
use std::ops::Range;

use zerocopy::FromBytes;

use crate::JarError;
use crate::directory::Entry;
use crate::records::LocalHeader;
use crate::source::Source;

const MAX_HEADER_SIZE: u64 = LocalHeader::SIZE + 2 * u16::MAX as u64;

pub(crate) struct RawEntry<'s> {
    bytes: Cow<'s, [u8]>,
    extra: Range<usize>,
    data_end: usize,
    /// Where all of the packed data lies in the source.
    pub data_range: Range<u64>,
}

impl<'s> RawEntry<'s> {
    /// Gets the header and at least the first `wanted` bytes of the data, in a single read.
    pub(crate) fn read(source: &'s Source, entry: &Entry, name: &str, wanted: u64) -> Result<Self, JarError> {
        let start = entry.room.start;
        let header_room = (entry.room.end - start - entry.packed_size).min(MAX_HEADER_SIZE);
        let bytes = source.read(start..start + header_room + wanted.min(entry.packed_size)).map_err(JarError::Read)?;

        let fields = match LocalHeader::read_from_prefix(&bytes) {
            Ok((LocalHeader { signature: LocalHeader::SIGNATURE, fields }, _)) => fields,
            _ => return Err(JarError::corrupt_entry(name, "its header is not where the directory says")),
        };
        let extra_start = size_of::<LocalHeader>() + usize::from(fields.name_len);
        let extra = extra_start..extra_start + usize::from(fields.extra_len);
        let header_size = extra.end as u64;
        if header_size > header_room {
            return Err(JarError::corrupt_entry(name, "its data runs into what follows it"));
        }
        let data_end = (header_size + entry.packed_size).min(bytes.len() as u64) as usize;
        Ok(Self { bytes, extra, data_end, data_range: start + header_size..start + header_size + entry.packed_size })
    }

    pub(crate) fn extra(&self) -> &[u8] {
        &self.bytes[self.extra.clone()]
    }

    /// As much of the packed data as was read.
    pub(crate) fn data(&self) -> &[u8] {
        &self.bytes[self.extra.end..self.data_end]
    }

    pub(crate) fn unread_data(&self) -> Range<u64> {
        self.data_range.start + self.data().len() as u64..self.data_range.end
    }
}
