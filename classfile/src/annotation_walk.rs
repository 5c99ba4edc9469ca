//! Walks the bytes of annotations, for the two things that `noak` does not do.
//!
//! It does not tell where in a type annotation the offsets into the code stand, which a rewrite must move. And it
//! follows nested values without a limit, so that a deep one overflows the stack.

use crate::{Cursor, Result};

/// Far above what sources need, and far below what would overflow the stack.
const DEEPEST_NESTING: usize = 64;

/// The part of a type annotation that points into the code (JVMS 4.7.20.1).
pub enum CodeReference<'a> {
    /// A count and rows of start, length and slot.
    Ranges(Cursor<'a>),
    /// The offset of an instruction.
    Offset(Cursor<'a>),
}

/// Tells `visit` of each entry, and of its reference if it has one. An entry is not visited unless it is whole.
pub fn walk_type_annotations<'a>(
    mut table: Cursor<'a>,
    mut visit: impl FnMut(Option<CodeReference<'a>>) -> Result<()>,
) -> Result<()> {
    for _ in 0..table.u16()? {
        let kind = table.u8()?;
        let info = table;
        let (size, reference) = match kind {
            0x13..=0x15 => (0, None),
            0x00 | 0x01 | 0x16 => (1, None),
            0x10..=0x12 | 0x17 | 0x42 => (2, None),
            0x40 | 0x41 => (2 + 6 * usize::from({ info }.u16()?), Some(CodeReference::Ranges(info))),
            0x43..=0x46 => (2, Some(CodeReference::Offset(info))),
            0x47..=0x4b => (3, Some(CodeReference::Offset(info))),
            _ => return Err(table.damaged(format_args!("{kind:#x} is no target of a type annotation"))),
        };
        table.bytes(size)?;
        let path_steps = usize::from(table.u8()?);
        table.bytes(2 * path_steps)?;
        skip_annotation(&mut table, 0)?;
        visit(reference)?;
    }
    Ok(())
}

/// Moves past a count and that many annotations.
pub(crate) fn skip_annotations(table: &mut Cursor) -> Result<()> {
    (0..table.u16()?).try_for_each(|_| skip_annotation(table, 0))
}

fn skip_annotation(cursor: &mut Cursor, depth: usize) -> Result<()> {
    let _type = cursor.u16()?;
    (0..cursor.u16()?).try_for_each(|_| {
        let _name = cursor.u16()?;
        skip_value(cursor, depth)
    })
}

fn skip_value(cursor: &mut Cursor, depth: usize) -> Result<()> {
    if depth > DEEPEST_NESTING {
        return Err(cursor.damaged(format_args!("annotations nest more than {DEEPEST_NESTING} deep")));
    }
    match cursor.u8()? {
        b'@' => skip_annotation(cursor, depth + 1),
        b'[' => (0..cursor.u16()?).try_for_each(|_| skip_value(cursor, depth + 1)),
        b'e' => cursor.u32().map(drop),
        _ => cursor.u16().map(drop),
    }
}
