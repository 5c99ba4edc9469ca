//! Writes a `StackMapTable` in which each frame has the method's shadows behind its own variables.

use nullrtc_classfile::Cursor;
use nullrtc_classfile::frames::*;

use super::frames::put_header;
use super::labels::Labels;
use crate::assembler::Put;
use crate::error::{Result, misfit};

/// A verification type: its tag and, for an object, its class or the offset of its `new`.
pub(crate) type FrameType = (u8, u16);

pub(super) struct Shadows {
    /// The variables at the start of the method, from which its first frame is told.
    pub(super) first_frame: Vec<FrameType>,
    pub(super) first_slot: u16,
    pub(super) count: u16,
    pub(super) object_class: u16,
}

pub(super) fn widen(table: Cursor, shadows: &Shadows, labels: &Labels, out: &mut Vec<u8>) -> Result<()> {
    let mut frames = Frames::new(table)?;
    out.put_u16(frames.remaining);
    let (mut locals, mut next_offset, mut is_first) = (shadows.first_frame.clone(), 0, true);
    while let Some(frame) = frames.read(|_, _| {})? {
        let types = &mut Cursor::new(frame.types, 0);
        let read = |types: &mut Cursor, count: u16| (0..count).map(|_| read_type(types)).collect::<Result<Vec<_>>>();
        let mut stack = Vec::new();
        match frame.tag {
            SAME | SAME_EXTENDED => {}
            ONE_ON_STACK | ONE_ON_STACK_EXTENDED => stack = read(types, 1)?,
            FULL => {
                locals = types.u16().map_err(Into::into).and_then(|count| read(types, count))?;
                stack = types.u16().map_err(Into::into).and_then(|count| read(types, count))?;
            }
            tag @ ..SAME_EXTENDED => locals.truncate(locals.len().saturating_sub((SAME_EXTENDED - tag).into())),
            tag => locals.extend(read(types, (tag - SAME_EXTENDED).into())?),
        }

        let offset = labels.get(frame.offset)?;
        let delta = offset.checked_sub(next_offset).ok_or_else(|| table.damaged("a frame lies inside a switch"))?;
        next_offset = offset.saturating_add(1);
        let keeps_locals = matches!(frame.tag, SAME | SAME_EXTENDED | ONE_ON_STACK | ONE_ON_STACK_EXTENDED);
        if keeps_locals && !std::mem::take(&mut is_first) {
            put_header(frame.tag, delta, out);
        } else {
            is_first = false;
            put_header(FULL, delta, out);
            put_locals(&locals, shadows, labels, out)?;
            out.put_u16(stack.len() as u16);
        }
        stack.iter().try_for_each(|&ty| put_type(ty, labels, out))?;
    }
    Ok(())
}

fn put_locals(own: &[FrameType], shadows: &Shadows, labels: &Labels, out: &mut Vec<u8>) -> Result<()> {
    let slots = own.iter().map(|(tag, _)| if matches!(*tag, LONG_TYPE | DOUBLE_TYPE) { 2 } else { 1 }).sum();
    let unused = usize::from(shadows.first_slot).checked_sub(slots);
    let unused = unused.ok_or_else(|| misfit!("a frame has more variables than its method"))?;
    out.put_u16((own.len() + unused) as u16 + shadows.count);
    own.iter().try_for_each(|&ty| put_type(ty, labels, out))?;
    out.resize(out.len() + unused, TOP_TYPE);
    (0..shadows.count).for_each(|_| out.put_instruction(OBJECT_TYPE, shadows.object_class));
    Ok(())
}

fn read_type(types: &mut Cursor) -> Result<FrameType> {
    let tag = types.u8()?;
    Ok((tag, if tag >= OBJECT_TYPE { types.u16()? } else { 0 }))
}

fn put_type((tag, operand): FrameType, labels: &Labels, out: &mut Vec<u8>) -> Result<()> {
    match tag {
        OBJECT_TYPE => out.put_instruction(tag, operand),
        UNINITIALIZED_TYPE => out.put_instruction(tag, labels.of_instruction(operand.into())?),
        _ => out.push(tag),
    }
    Ok(())
}
