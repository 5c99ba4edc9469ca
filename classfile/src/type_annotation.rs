//! The frame of an annotation: what a type annotation is attached to, and where an annotation ends.

use super::Cursor;
use crate::error::Result;

/// Far above what sources need, and far below what would overflow the stack.
const DEEPEST_NESTING: usize = 64;

/// The `target_type` and `target_info` of a type annotation (JVMS 4.7.20).
#[derive(Clone, Copy, Debug)]
pub enum AnnotationTarget<'a> {
    TypeParameter(u8),
    Bound {
        parameter: u8,
        bound: u8,
    },
    Field,
    Result,
    Receiver,
    Parameter(u8),
    /// A count and rows of start, length and slot.
    Local(Cursor<'a>),
    Cast {
        offset: u16,
    },
    /// Any other whose information starts with the offset of an instruction.
    Instruction {
        offset: u16,
    },
    Other,
}

impl<'a> AnnotationTarget<'a> {
    /// Leaves the cursor at the type path.
    pub fn read(cursor: &mut Cursor<'a>) -> Result<Self> {
        Ok(match cursor.u8()? {
            0x00 | 0x01 => Self::TypeParameter(cursor.u8()?),
            0x11 | 0x12 => Self::Bound { parameter: cursor.u8()?, bound: cursor.u8()? },
            0x13 => Self::Field,
            0x14 => Self::Result,
            0x15 => Self::Receiver,
            0x16 => Self::Parameter(cursor.u8()?),
            0x10 | 0x17 | 0x42 => cursor.u16().map(|_| Self::Other)?,
            0x40 | 0x41 => {
                let rows = usize::from(cursor.clone().u16()?);
                Self::Local(cursor.take(2 + 6 * rows)?)
            }
            0x43..=0x46 => Self::Instruction { offset: cursor.u16()? },
            kind @ 0x47..=0x4b => match (kind, cursor.u16()?, cursor.u8()?) {
                (0x47, offset, _) => Self::Cast { offset },
                (_, offset, _) => Self::Instruction { offset },
            },
            kind => return Err(cursor.damaged(format_args!("{kind:#x} is no target of a type annotation"))),
        })
    }
}

/// Moves past an `annotation` structure: its type and its elements.
pub fn skip_annotation(cursor: &mut Cursor) -> Result<()> {
    skip_nested_annotation(cursor, 0)
}

fn skip_nested_annotation(cursor: &mut Cursor, depth: usize) -> Result<()> {
    cursor.u16()?;
    (0..cursor.u16()?).try_for_each(|_| {
        cursor.u16()?;
        skip_value(cursor, depth)
    })
}

fn skip_value(cursor: &mut Cursor, depth: usize) -> Result<()> {
    if depth > DEEPEST_NESTING {
        return Err(cursor.damaged(format_args!("annotations nest more than {DEEPEST_NESTING} deep")));
    }
    match cursor.u8()? {
        b'@' => skip_nested_annotation(cursor, depth + 1),
        b'[' => (0..cursor.u16()?).try_for_each(|_| skip_value(cursor, depth + 1)),
        b'e' => cursor.u32().map(drop),
        b'Z' | b'B' | b'C' | b'S' | b'I' | b'J' | b'F' | b'D' | b's' | b'c' => cursor.u16().map(drop),
        tag => Err(cursor.damaged(format_args!("{tag:#x} is no kind of annotation value"))),
    }
}

impl Cursor<'_> {
    /// Moves past an `element_value` structure.
    pub fn skip_element_value(&mut self) -> Result<()> {
        skip_value(self, 0)
    }
}
