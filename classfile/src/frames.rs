//! Reads a `StackMapTable` (JVMS 4.7.4).

use super::Cursor;
use crate::error::Result;

/// The short forms add a delta of up to this to their tag.
pub const LONGEST_SHORT_DELTA: u8 = 63;
pub const SAME: u8 = 0;
pub const ONE_ON_STACK: u8 = 64;
pub const ONE_ON_STACK_EXTENDED: u8 = 247;
/// The three tags below this one chop locals, and the three above append some.
pub const SAME_EXTENDED: u8 = 251;
pub const FULL: u8 = 255;

pub const TOP_TYPE: u8 = 0;
pub const INTEGER_TYPE: u8 = 1;
pub const FLOAT_TYPE: u8 = 2;
pub const DOUBLE_TYPE: u8 = 3;
pub const LONG_TYPE: u8 = 4;
pub const UNINITIALIZED_THIS_TYPE: u8 = 6;
pub const OBJECT_TYPE: u8 = 7;
pub const UNINITIALIZED_TYPE: u8 = 8;

pub struct Frame<'a> {
    pub offset: usize,
    /// Without the delta that a short form adds.
    pub tag: u8,
    /// All that follows the delta.
    pub types: &'a [u8],
}

/// Reads the frames of a table in order.
pub struct Frames<'a> {
    pub cursor: Cursor<'a>,
    pub remaining: u16,
    /// Where a frame with a delta of 0 would stand.
    next_offset: usize,
}

impl<'a> Frames<'a> {
    pub fn new(mut cursor: Cursor<'a>) -> Result<Self> {
        Ok(Self { remaining: cursor.u16()?, cursor, next_offset: 0 })
    }

    /// Tells `on_uninitialized` where in the frame's types each offset of a `new` stands, and that offset.
    pub fn read(&mut self, mut on_uninitialized: impl FnMut(usize, u16)) -> Result<Option<Frame<'a>>> {
        let Some(remaining) = self.remaining.checked_sub(1) else { return Ok(None) };
        self.remaining = remaining;
        let cursor = &mut self.cursor;
        let (tag, delta) = match cursor.u8()? {
            short @ ..128 => (short & !LONGEST_SHORT_DELTA, u16::from(short & LONGEST_SHORT_DELTA)),
            tag @ ONE_ON_STACK_EXTENDED.. => (tag, cursor.u16()?),
            tag => return Err(cursor.damaged(format_args!("{tag} is no kind of stack map frame"))),
        };
        let mut start = *cursor;
        let mut skip_types = |cursor: &mut Cursor, count: u16| -> Result<()> {
            for _ in 0..count {
                match cursor.u8()? {
                    ..OBJECT_TYPE => {}
                    OBJECT_TYPE => cursor.u16().map(drop)?,
                    UNINITIALIZED_TYPE => on_uninitialized(cursor.offset() - start.offset(), cursor.u16()?),
                    ty => return Err(cursor.damaged(format_args!("{ty} is no type in a stack map frame"))),
                }
            }
            Ok(())
        };
        match tag {
            ONE_ON_STACK | ONE_ON_STACK_EXTENDED => skip_types(cursor, 1)?,
            FULL => {
                let locals = cursor.u16()?;
                skip_types(cursor, locals)?;
                let stack = cursor.u16()?;
                skip_types(cursor, stack)?;
            }
            _ => skip_types(cursor, tag.saturating_sub(SAME_EXTENDED).into())?,
        }
        let offset = self.next_offset + usize::from(delta);
        self.next_offset = offset + 1;
        Ok(Some(Frame { offset, tag, types: start.bytes(cursor.offset() - start.offset())? }))
    }
}
