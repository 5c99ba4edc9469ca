//! The `Code` attribute.

use super::attribute::{AttributeReader, TablePlace};
use super::{Attribute, Attributes, Cursor};
use crate::error::Result;

const HANDLER_SIZE: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Code<'a> {
    pub max_stack: u16,
    pub max_locals: u16,
    /// From 1 to 65,535 bytes of instructions.
    pub bytes: &'a [u8],
    handlers: &'a [[u8; HANDLER_SIZE]],
    pub attributes: Attributes<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub start: u16,
    pub end: u16,
    pub target: u16,
    /// The pool index of the exception class, or 0 for any.
    pub catches: u16,
}

/// Where a [`Code`] lies in its file.
#[derive(Clone, Copy, Debug)]
pub(super) struct CodePlace {
    max_stack: u16,
    max_locals: u16,
    start: u32,
    length: u16,
    handler_count: u16,
    attributes: TablePlace,
}

impl CodePlace {
    #[inline]
    pub(super) fn read<'a>(mut contents: Cursor<'a>, reader: &mut AttributeReader<'_, 'a>) -> Result<Self> {
        let (max_stack, max_locals, length) = (contents.u16()?, contents.u16()?, contents.u32()?);
        let Ok(length @ 1..) = u16::try_from(length) else {
            return Err(contents.damaged(format_args!("a method has {length} bytes of code")));
        };
        let start = contents.offset() as u32;
        contents.bytes(length.into())?;
        let handler_count = contents.u16()?;
        contents.bytes(HANDLER_SIZE * usize::from(handler_count))?;
        Ok(Self { max_stack, max_locals, start, length, handler_count, attributes: reader.read_table(&mut contents)? })
    }

    #[inline(always)]
    pub(super) fn within<'a>(self, file: &'a [u8], attributes: &'a [Attribute<'a>]) -> Code<'a> {
        let (bytes, rest) = file[self.start as usize..].split_at(self.length.into());
        let handlers = &rest[size_of::<u16>()..].as_chunks().0[..self.handler_count.into()];
        let Self { max_stack, max_locals, .. } = self;
        Code { max_stack, max_locals, bytes, handlers, attributes: self.attributes.within(attributes) }
    }
}

impl Code<'_> {
    pub fn handlers(&self) -> impl ExactSizeIterator<Item = Handler> {
        self.handlers.iter().map(|row| {
            let [start, end, target, catches] = [0, 2, 4, 6].map(|at| u16::from_be_bytes([row[at], row[at + 1]]));
            Handler { start, end, target, catches }
        })
    }
}
