//! Reads big-endian data from borrowed bytes, and remembers where in the file they lie.

use crate::error::{ClassError, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor<'a> {
    rest: &'a [u8],
    /// The offset in the file at which `rest` ends.
    end: usize,
}

impl<'a> Cursor<'a> {
    /// `bytes` start at `offset` in the file.
    pub fn new(bytes: &'a [u8], offset: usize) -> Self {
        Self { rest: bytes, end: offset + bytes.len() }
    }

    /// The offset in the file of the next byte.
    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (head, rest) = self.rest.split_first_chunk().ok_or_else(|| self.ends_early())?;
        self.rest = rest;
        Ok(*head)
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let (head, rest) = self.rest.split_at_checked(count).ok_or_else(|| self.ends_early())?;
        self.rest = rest;
        Ok(head)
    }

    /// A 16-bit count, and that many rows of `N` 16-bit numbers.
    pub fn rows<const N: usize>(&mut self) -> Result<impl ExactSizeIterator<Item = [u16; N]> + Clone + use<'a, N>> {
        let count = usize::from(self.u16()?);
        let rows = self.bytes(count * N * 2)?.chunks_exact(N * 2);
        Ok(rows.map(|row| std::array::from_fn(|column| u16::from_be_bytes([row[column * 2], row[column * 2 + 1]]))))
    }

    /// An error that points here.
    pub fn damaged(&self, what: impl ToString) -> ClassError {
        ClassError::damaged_at(what, self.offset())
    }

    fn ends_early(&self) -> ClassError {
        ClassError::damaged_at("a table or an attribute ends early", self.offset())
    }
}
