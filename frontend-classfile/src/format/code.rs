//! The `Code` attribute.

use super::{Attributes, Cursor};
use crate::error::Result;

#[derive(Clone, Copy, Debug)]
pub struct Code<'a> {
    pub max_stack: u16,
    pub max_locals: u16,
    /// From 1 to 65,535 bytes of instructions.
    pub bytes: &'a [u8],
    handlers: &'a [[u8; 8]],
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

impl<'a> Code<'a> {
    /// Reads up to the table of `attributes`.
    #[inline]
    pub(super) fn read(contents: &mut Cursor<'a>) -> Result<Self> {
        let (max_stack, max_locals, length) = (contents.u16()?, contents.u16()?, contents.u32()?);
        if !(1..=u32::from(u16::MAX)).contains(&length) {
            return Err(contents.damaged(format_args!("a method has {length} bytes of code")));
        }
        let bytes = contents.bytes(length as usize)?;
        let handler_count = usize::from(contents.u16()?);
        let handlers = contents.bytes(8 * handler_count)?.as_chunks().0;
        Ok(Self { max_stack, max_locals, bytes, handlers, attributes: Attributes::default() })
    }

    pub fn handlers(&self) -> impl ExactSizeIterator<Item = Handler> {
        self.handlers.iter().map(|row| {
            let [start, end, target, catches] = [0, 2, 4, 6].map(|at| u16::from_be_bytes([row[at], row[at + 1]]));
            Handler { start, end, target, catches }
        })
    }
}
