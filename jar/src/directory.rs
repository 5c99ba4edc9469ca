//! Reads the central directory into a flat table.
//!
//! Once read, every entry has room of its own in front of the directory, so no two entries share data
//! and no packed size exceeds the file.

use std::ops::Range;

use rawzip::{ErrorKind, MAX_CENTRAL_DIRECTORY_RECORD_SIZE, ReaderAt, ZipArchive, ZipLocator};
use zerocopy::{FromZeros, IntoBytes};

use crate::JarError;
use crate::records::{CentralHeader, End, LocalHeader, Zip64Locator};
use crate::source::Source;

/// A comment may hold bytes that look like the end record, so a few candidates are tried, last first.
const END_RECORD_CANDIDATES: usize = 8;

pub(crate) struct Directory {
    pub entries: Vec<Entry>,
    names: String,
    /// The length of what precedes the first entry, such as a launch script.
    pub preamble_len: u64,
    /// The position that offsets count from: 0, unless a script was put in front without adjusting them.
    pub offset_base: u64,
    /// The central headers, and any Zip64 end records.
    pub headers: Range<u64>,
    pub comment_len: u16,
}

pub(crate) struct Entry {
    name: Range<usize>,
    /// From the local header to the next entry, or to the directory.
    pub room: Range<u64>,
    pub packed_size: u64,
    pub size: u64,
    pub crc: u32,
    pub method: u16,
    pub is_encrypted: bool,
}

impl Directory {
    pub(crate) fn read(source: &Source) -> Result<Self, JarError> {
        let buffer_len = source.len().clamp(1024, MAX_CENTRAL_DIRECTORY_RECORD_SIZE as u64);
        let mut buffer = vec![0; buffer_len as usize];
        let mut search_end = source.len();
        let (mut first_error, mut last_record) = (None, None);
        for _ in 0..END_RECORD_CANDIDATES {
            let (candidate, error) = match ZipLocator::new().locate_in_reader(source, &mut buffer, search_end) {
                Ok(archive) => match Self::from_archive(&archive, &mut buffer) {
                    // A later record that is not in this one's comment is the real one, and it is damaged.
                    Ok(directory) if last_record.is_some_and(|at| at >= directory.comment().end) => break,
                    Ok(directory) => return Ok(directory),
                    Err(error) => (Some(archive.eocd_offset()), error),
                },
                Err((_, error)) => (error.eocd_offset(), convert_error(error)),
            };
            first_error.get_or_insert(error);
            let Some(candidate) = candidate else { break };
            last_record.get_or_insert(candidate);
            search_end = candidate;
        }
        Err(first_error.unwrap_or(JarError::NotAJar))
    }

    pub(crate) fn name(&self, index: usize) -> &str {
        &self.names[self.entries[index].name.clone()]
    }

    pub(crate) fn comment(&self) -> Range<u64> {
        let start = self.headers.end + End::SIZE;
        start..start + u64::from(self.comment_len)
    }

    fn from_archive(archive: &ZipArchive<&Source>, buffer: &mut [u8]) -> Result<Self, JarError> {
        let source = *archive.get_ref();
        let mut end = End::new_zeroed();
        source.read_exact_at(end.as_mut_bytes(), archive.eocd_offset()).map_err(JarError::Read)?;

        // Without a first header to look for, `rawzip` cannot see past a script.
        let is_empty = end.entries == 0 && end.directory_size == 0;
        let start = if is_empty { archive.eocd_offset() } else { directory_start(archive, &end) };
        let is_zip64_offset = end.directory_offset == u32::MAX;
        let mut directory = Self {
            entries: Vec::new(),
            names: String::new(),
            preamble_len: start,
            offset_base: if is_zip64_offset { 0 } else { start.saturating_sub(end.directory_offset.get().into()) },
            headers: start..archive.eocd_offset(),
            comment_len: end.comment_len.get(),
        };
        if directory.belongs_to_inner_jar(source)? {
            return Err(JarError::NotAJar);
        }
        if !is_empty {
            directory.read_entries(archive, buffer)?;
            directory.assign_rooms()?;
        }
        Ok(directory)
    }

    /// When a jar is cut off, the last end record left may be that of a jar stored in it. Unlike a jar
    /// behind a script, that one has more bytes after it, or an entry's header just before it.
    fn belongs_to_inner_jar(&self, source: &Source) -> Result<bool, JarError> {
        if self.offset_base == 0 {
            return Ok(false);
        }
        let before = source.read(self.offset_base.saturating_sub(1024)..self.offset_base).map_err(JarError::Read)?;
        Ok(self.comment().end != source.len() || before.array_windows().any(|bytes| *bytes == LocalHeader::SIGNATURE))
    }

    fn read_entries(&mut self, archive: &ZipArchive<&Source>, buffer: &mut [u8]) -> Result<(), JarError> {
        // If `rawzip` missed a script, it is shown the jar without it.
        let missed = self.headers.start - archive.directory_offset();
        let (bare_jar, relocated);
        let archive = if missed == 0 {
            archive
        } else {
            let source = archive.get_ref();
            bare_jar = source.slice(missed..source.len());
            let search_end = archive.eocd_offset() - missed + End::SIGNATURE.len() as u64;
            let located = ZipLocator::new().locate_in_reader(&bare_jar, buffer, search_end);
            relocated = located.map_err(|(_, error)| convert_error(error))?;
            &relocated
        };

        let declared = archive.entries_hint();
        let expected = declared.min(u16::MAX.into()) as usize;
        let variable_parts = (self.headers.end - self.headers.start).min(1 << 24) as usize;
        self.entries.reserve(expected);
        self.names.reserve(variable_parts.saturating_sub(expected * size_of::<CentralHeader>()));

        let mut headers = archive.entries(buffer);
        while let Some(header) = headers.next_entry().map_err(convert_error)? {
            let name_start = self.names.len();
            let path = header.file_path();
            match str::from_utf8(path.as_ref()) {
                Ok(name) => self.names.push_str(name),
                Err(_) => self.names.extend(path.as_ref().escape_ascii().map(char::from)),
            }
            self.entries.push(Entry {
                name: name_start..self.names.len(),
                room: header.local_header_offset().saturating_add(missed)..self.headers.start,
                packed_size: header.compressed_size_hint(),
                size: header.uncompressed_size_hint(),
                crc: header.crc32(),
                method: header.compression_method().as_u16(),
                is_encrypted: header.flags().is_encrypted(),
            });
        }

        // Writers that predate Zip64 let the count wrap or saturate, and Java accepts that.
        let found = self.entries.len() as u64;
        if found as u16 != declared as u16 && declared != found.min(u16::MAX.into()) {
            return Err(JarError::corrupt_directory(format_args!("it lists {found} of {declared} entries")));
        }
        Ok(())
    }

    fn assign_rooms(&mut self) -> Result<(), JarError> {
        let mut by_position: Vec<usize> = (0..self.entries.len()).collect();
        by_position.sort_by_key(|&index| self.entries[index].room.start);

        let mut next = None;
        for index in by_position.into_iter().rev() {
            let entry = &mut self.entries[index];
            let least_end = entry.room.start.saturating_add(LocalHeader::SIZE).saturating_add(entry.packed_size);
            if least_end > self.preamble_len {
                return Err(match next {
                    Some(next) => JarError::Overlap { first: self.name(index).into(), second: self.name(next).into() },
                    None => JarError::corrupt_entry(self.name(index), "its data does not end before the directory"),
                });
            }
            entry.room.end = self.preamble_len;
            self.preamble_len = entry.room.start;
            next = Some(index);
        }
        if self.preamble_len < self.offset_base {
            return Err(JarError::corrupt_directory("its offsets disagree with its position"));
        }
        Ok(())
    }
}

/// `rawzip` sees no script if any header lies at the directory's stated offset, be it that of a stored jar.
/// Java goes by the directory's size, and so does this.
fn directory_start(archive: &ZipArchive<&Source>, end: &End) -> u64 {
    let back = |distance: u64| archive.eocd_offset().saturating_sub(distance);
    let holds = |at, signature: [u8; 4]| archive.get_ref().read(at..at + 4).is_ok_and(|bytes| *bytes == signature);
    let start = back(end.directory_size.get().into());
    let is_missed = start > archive.directory_offset()
        && holds(start, CentralHeader::SIGNATURE)
        && !holds(back(size_of::<Zip64Locator>() as u64), Zip64Locator::SIGNATURE);
    if is_missed { start } else { archive.directory_offset() }
}

fn convert_error(error: rawzip::Error) -> JarError {
    match error.into_kind() {
        ErrorKind::MissingEndOfCentralDirectory => JarError::NotAJar,
        ErrorKind::IO(error) if error.kind() != std::io::ErrorKind::UnexpectedEof => JarError::Read(error),
        ErrorKind::IO(_) | ErrorKind::Eof | ErrorKind::BufferTooSmall { .. } => {
            JarError::corrupt_directory("it ends too early")
        }
        other => JarError::corrupt_directory(other),
    }
}
