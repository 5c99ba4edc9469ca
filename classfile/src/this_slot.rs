//! Where a constructor can still load `this`.
//!
//! Compilers leave slot 0 alone, but an optimizer may store something else there, or leave it out of the frames that
//! follow its last use.

use super::frames::{FULL, Frames, OBJECT_TYPE, SAME_EXTENDED};
use super::opcode::{ASTORE, ISTORE};
use super::{AttributeName, ClassFile, Code, MethodDescriptor};
use crate::error::Result;

const UNINITIALIZED_THIS_TYPE: u8 = 6;
const FIRST_CHOP: u8 = SAME_EXTENDED - 3;

/// From each of these ascending offsets on, whether slot 0 holds `this`. At entry it does.
pub struct ThisSlot(Vec<(usize, bool)>);

impl ThisSlot {
    /// Nowhere, if the code or its frames cannot be read.
    pub fn of(class: &ClassFile, code: &Code, descriptor: &MethodDescriptor) -> Self {
        Self::read(class, code, descriptor).unwrap_or_else(|_| Self(vec![(0, false)]))
    }

    fn read(class: &ClassFile, code: &Code, descriptor: &MethodDescriptor) -> Result<Self> {
        for instruction in code.instructions()? {
            if let Some((ISTORE..=ASTORE, 0)) = instruction.variable() {
                return Ok(Self(vec![(0, false)]));
            }
        }
        let own_name = class.name()?;
        let starts_with_this = |types: &[u8]| match *types {
            [OBJECT_TYPE, high, low, ..] => {
                class.class_name(u16::from_be_bytes([high, low])).is_ok_and(|name| name == own_name)
            }
            _ => types.first() == Some(&UNINITIALIZED_THIS_TYPE),
        };
        let mut changes = Vec::new();
        if let Some(table) = code.attributes.find(AttributeName::StackMapTable) {
            let mut frames = Frames::new(table)?;
            let mut locals = 1 + descriptor.parameters.len();
            while let Some(frame) = frames.read(|_, _| {})? {
                match (frame.tag, frame.types) {
                    (FULL, [high, low, types @ ..]) => {
                        locals = u16::from_be_bytes([*high, *low]).into();
                        changes.push((frame.offset, locals > 0 && starts_with_this(types)));
                    }
                    (FIRST_CHOP.., types) => {
                        let first_is_new = locals == 0;
                        locals = (locals + usize::from(frame.tag)).saturating_sub(SAME_EXTENDED.into());
                        if first_is_new || locals == 0 {
                            changes.push((frame.offset, starts_with_this(types)));
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(Self(changes))
    }

    pub fn holds_this_at(&self, offset: usize) -> bool {
        let earlier = &self.0[..self.0.partition_point(|&(from, _)| from <= offset)];
        earlier.last().is_none_or(|&(_, holds_this)| holds_this)
    }
}
