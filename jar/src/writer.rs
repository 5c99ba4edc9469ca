//! Streams out a copy of a jar, with some entries replaced.

use std::borrow::Cow;
use std::io::{BufWriter, Write};
use std::ops::Range;

use crate::headers::{EntryHeaders, end_records};
use crate::raw_entry::RawEntry;
use crate::source::{Source, Window};
use crate::{Jar, JarError, Packed, manifest, signature};

/// The most that is held of an entry that is only copied, and the size of a write.
const CHUNK: u64 = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signatures {
    Keep,
    /// Drops a signed jar's signature files, and its manifest's digests. An unsigned jar loses nothing.
    Strip,
}

/// Buffers its output, and never seeks.
pub struct JarWriter<'j, W: Write> {
    jar: &'j Jar,
    old_entries: Window<'j>,
    out: Output<W>,
    strips_signatures: bool,
    next_index: usize,
    old_directory: Cow<'j, [u8]>,
    next_old_header: usize,
    new_directory: Vec<u8>,
    entries_written: u64,
}

impl<'j, W: Write> JarWriter<'j, W> {
    /// Writes any launch script.
    pub fn new(jar: &'j Jar, out: W, signatures: Signatures) -> Result<Self, JarError> {
        let old_directory = jar.source.read(jar.directory.headers.clone()).map_err(JarError::Read)?;
        let mut out = Output { buffer: BufWriter::with_capacity(CHUNK as usize, out), position: 0 };
        out.copy(&jar.source, 0..jar.directory.preamble_len)?;
        Ok(Self {
            jar,
            old_entries: Window::new(&jar.source),
            out,
            strips_signatures: signatures == Signatures::Strip && jar.is_signed(),
            next_index: 0,
            new_directory: Vec::with_capacity(old_directory.len()),
            old_directory,
            next_old_header: 0,
            entries_written: 0,
        })
    }

    /// Writes an entry with new contents, or else copies it without inflating it.
    ///
    /// # Panics
    /// Unless called once per entry, in order.
    pub fn write(&mut self, index: usize, mut replacement: Option<Packed>) -> Result<(), JarError> {
        assert_eq!(index, self.next_index, "entries must be written in order");
        let (jar, entry, name) = (self.jar, &self.jar.directory.entries[index], self.jar.name(index));
        let (mut headers, header_len) = EntryHeaders::parse(&self.old_directory[self.next_old_header..], entry)
            .ok_or_else(|| JarError::corrupt_directory("it changed while the jar was open"))?;
        self.next_old_header += header_len;
        self.next_index += 1;

        if self.strips_signatures {
            if signature::is_signature_file(name) || signature::is_signature_block(name) {
                return Ok(());
            }
            if replacement.is_none() && manifest::is_manifest(name) {
                replacement = Some(jar.pack(index, &manifest::without_digests(&jar.read(index)?)));
            }
        }
        if let Some(packed) = &replacement {
            headers.replace_contents(packed);
        }

        let wanted = RawEntry::range(entry, if replacement.is_some() { 0 } else { CHUNK });
        let raw = RawEntry::parse(self.old_entries.read(wanted).map_err(JarError::Read)?, entry, name)?;
        let no_room = || JarError::corrupt_entry(name, "its extra fields leave no room for Zip64");
        let offset = self.out.position - jar.directory.offset_base;
        self.new_directory.extend(headers.central(offset).ok_or_else(no_room)?);
        self.entries_written += 1;

        self.out.write(&headers.local(raw.extra).ok_or_else(no_room)?)?;
        match replacement {
            Some(packed) => self.out.write(&packed.data)?,
            None => {
                self.out.write(raw.data)?;
                self.out.copy(&jar.source, raw.unread_data())?;
            }
        }
        self.out.write(&headers.data_descriptor())
    }

    /// Writes the central directory and the comment, and flushes.
    ///
    /// # Panics
    /// If an entry was left out.
    pub fn finish(mut self) -> Result<W, JarError> {
        assert_eq!(self.next_index, self.jar.len(), "every entry must be written");
        let Jar { source, directory, .. } = self.jar;
        let offset = self.out.position - directory.offset_base;
        let size = self.new_directory.len() as u64;
        self.out.write(&self.new_directory)?;
        self.out.write(&end_records(self.entries_written, offset, size, directory.comment_len))?;
        self.out.copy(source, directory.comment().start..source.len())?;
        self.out.finish()
    }
}

struct Output<W: Write> {
    buffer: BufWriter<W>,
    position: u64,
}

impl<W: Write> Output<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), JarError> {
        self.position += bytes.len() as u64;
        self.buffer.write_all(bytes).map_err(JarError::Write)
    }

    /// Unlike `io::copy`, this tells a failure of the input from one of the output.
    fn copy(&mut self, source: &Source, range: Range<u64>) -> Result<(), JarError> {
        for start in range.clone().step_by(CHUNK as usize) {
            self.write(&source.read(start..range.end.min(start + CHUNK)).map_err(JarError::Read)?)?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<W, JarError> {
        self.buffer.flush().map_err(JarError::Write)?;
        self.buffer.into_inner().map_err(|error| JarError::Write(error.into_error()))
    }
}
