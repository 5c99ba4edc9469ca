//! Writes a `StackMapTable`. Inserted code changes no frame's types, only where the frames stand.

use nullrtc_classfile::Cursor;
use nullrtc_classfile::frames::*;

use super::labels::Labels;
use crate::assembler::Put;
use crate::error::Result;

pub(super) fn shift(table: Cursor, labels: &Labels, out: &mut Vec<u8>) -> Result<()> {
    let mut frames = Frames::new(table)?;
    out.put_u16(frames.remaining);
    let mut next_offset = 0;
    let mut allocations = Vec::new();
    while let Some(frame) = frames.read(|position, offset| allocations.push((position, offset)))? {
        let offset = labels.get(frame.offset)?;
        let delta = offset.checked_sub(next_offset).ok_or_else(|| table.damaged("a frame lies inside a switch"))?;
        next_offset = offset.saturating_add(1);
        put_header(frame.tag, delta, out);
        for (position, _) in &mut allocations {
            *position += out.len();
        }
        out.extend_from_slice(frame.types);
        for (position, allocation) in allocations.drain(..) {
            out.set_u16(position, labels.of_instruction(allocation.into())?);
        }
    }
    out.extend_from_slice(frames.cursor.rest());
    Ok(())
}

/// A table with a frame like the method's first at each of the ascending `offsets`, and one for a `handler`.
pub(crate) fn put_same_frames(offsets: &[usize], handler: Option<(usize, u16)>, out: &mut Vec<u8>) {
    out.put_u16(offsets.len() as u16 + u16::from(handler.is_some()));
    let mut next_offset = 0;
    for &offset in offsets {
        put_header(SAME, (offset - next_offset) as u16, out);
        next_offset = offset + 1;
    }
    if let Some((offset, exception)) = handler {
        put_header(ONE_ON_STACK, (offset - next_offset) as u16, out);
        out.put_instruction(OBJECT_TYPE, exception);
    }
}

pub(super) fn put_header(tag: u8, delta: u16, out: &mut Vec<u8>) {
    let long_tag = match tag {
        SAME | ONE_ON_STACK if delta <= LONGEST_SHORT_DELTA.into() => return out.push(tag + delta as u8),
        SAME => SAME_EXTENDED,
        ONE_ON_STACK => ONE_ON_STACK_EXTENDED,
        _ => tag,
    };
    out.push(long_tag);
    out.put_u16(delta);
}
