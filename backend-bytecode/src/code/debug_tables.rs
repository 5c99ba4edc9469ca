//! Lines, variables and type annotations. Compilers write offsets here that fit nothing, so none is an error.

use nullrtc_classfile::{AttributeName, Code, CodeReference, Cursor, walk_type_annotations};

use super::labels::Labels;
use crate::assembler::Put;
use crate::error::Result;

/// The old start of the line that must start at 0 for all inserted code to have one.
///
/// Kotlin, for one, leaves the first instructions of a method without a line.
pub(super) fn first_line_start(code: &Code, first_insertion: Option<usize>) -> Result<u16> {
    let mut first = u16::MAX;
    for mut table in code.attributes.named(AttributeName::LineNumberTable) {
        first = table.contents.rows()?.fold(first, |first, [start, _]| first.min(start));
    }
    Ok(if first_insertion.is_some_and(|offset| offset <= first.into()) { first } else { 0 })
}

pub(super) fn shift_lines(mut table: Cursor, first_start: u16, labels: &Labels, out: &mut Vec<u8>) -> Result<()> {
    let first_row = out.len() + 2;
    out.extend_from_slice(table.rest());
    for (row, [start, _line]) in table.rows()?.enumerate() {
        out.set_u16(first_row + 4 * row, if start == first_start { 0 } else { labels.get_leniently(start.into()) });
    }
    Ok(())
}

pub(super) fn shift_variables(table: Cursor, labels: &Labels, out: &mut Vec<u8>) -> Result<()> {
    let copy = out.len();
    out.extend_from_slice(table.rest());
    Ok(shift_ranges::<5>(table, copy, labels, out)?)
}

pub(super) fn shift_type_annotations(table: Cursor, labels: &Labels, out: &mut Vec<u8>) {
    let (original, copy) = (table.offset(), out.len());
    out.extend_from_slice(table.rest());
    // No reader gets past an entry that cannot be read, so what follows it may stay as it is.
    _ = walk_type_annotations(table, |reference| match reference {
        Some(CodeReference::Ranges(ranges)) => {
            shift_ranges::<3>(ranges, copy + (ranges.offset() - original), labels, out)
        }
        Some(CodeReference::Offset(mut at)) => {
            let position = copy + (at.offset() - original);
            at.u16().map(|offset| out.set_u16(position, labels.get_leniently(offset.into())))
        }
        None => Ok(()),
    });
}

/// Corrects the table's copy, which starts at `copy`. Each row has `COLUMNS` numbers, a start and a length first.
fn shift_ranges<const COLUMNS: usize>(
    mut table: Cursor,
    copy: usize,
    labels: &Labels,
    out: &mut Vec<u8>,
) -> nullrtc_classfile::Result<()> {
    // The parameters are live in the checks at entry too.
    let shift = |offset: usize| if offset == 0 { 0 } else { labels.get_leniently(offset) };
    for (index, row) in table.rows::<COLUMNS>()?.enumerate() {
        let (start, length) = (usize::from(row[0]), usize::from(row[1]));
        let position = copy + 2 + 2 * COLUMNS * index;
        out.set_u16(position, shift(start));
        out.set_u16(position + 2, shift(start + length).saturating_sub(shift(start)));
    }
    Ok(())
}
