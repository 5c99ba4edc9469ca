//! Writes numbers, attributes and instructions.

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::slot_count;

use crate::error::{Result, misfit};

pub(crate) trait Put {
    fn put_u16(&mut self, value: u16);
    fn set_u16(&mut self, offset: usize, value: u16);
    fn put_attribute(&mut self, name: u16, contents: &[u8]);
    /// What `contents` writes, after its length in 32 bits.
    fn put_sized<T>(&mut self, contents: impl FnOnce(&mut Self) -> Result<T>) -> Result<T>;

    /// An instruction whose operand is the index of a constant.
    fn put_instruction(&mut self, opcode: u8, constant: u16);
    fn put_ldc(&mut self, constant: u16);
    /// Loads a parameter whose type is `descriptor`.
    fn put_load(&mut self, descriptor: &str, slot: u8);
    /// `opcode` is `ILOAD` or `ISTORE`, and is adapted to `descriptor`.
    fn put_variable(&mut self, opcode: u8, descriptor: &str, slot: u16);
    /// Stores null in a variable.
    fn put_clear(&mut self, slot: u16);
    /// Drops a value of that many slots.
    fn put_pop(&mut self, slots: u16);
}

impl Put for Vec<u8> {
    fn put_u16(&mut self, value: u16) {
        self.extend_from_slice(&value.to_be_bytes());
    }

    fn set_u16(&mut self, offset: usize, value: u16) {
        self[offset..offset + 2].copy_from_slice(&value.to_be_bytes());
    }

    fn put_attribute(&mut self, name: u16, contents: &[u8]) {
        self.put_u16(name);
        self.extend_from_slice(&(contents.len() as u32).to_be_bytes());
        self.extend_from_slice(contents);
    }

    fn put_sized<T>(&mut self, contents: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.extend_from_slice(&[0; 4]);
        let start = self.len();
        let result = contents(self)?;
        let length = (self.len() - start) as u32;
        self[start - 4..start].copy_from_slice(&length.to_be_bytes());
        Ok(result)
    }

    fn put_instruction(&mut self, opcode: u8, constant: u16) {
        let [high, low] = constant.to_be_bytes();
        self.extend_from_slice(&[opcode, high, low]);
    }

    fn put_ldc(&mut self, constant: u16) {
        match u8::try_from(constant) {
            Ok(short) => self.extend_from_slice(&[LDC, short]),
            Err(_) => self.put_instruction(LDC_W, constant),
        }
    }

    fn put_load(&mut self, descriptor: &str, slot: u8) {
        match slot {
            0..=3 => self.push(ILOAD_0 + 4 * opcode_variant(descriptor) + slot),
            _ => self.extend_from_slice(&[ILOAD + opcode_variant(descriptor), slot]),
        }
    }

    fn put_variable(&mut self, opcode: u8, descriptor: &str, slot: u16) {
        let opcode = opcode + opcode_variant(descriptor);
        match u8::try_from(slot) {
            Ok(slot) => self.extend_from_slice(&[opcode, slot]),
            Err(_) => {
                self.push(WIDE);
                self.put_instruction(opcode, slot);
            }
        }
    }

    fn put_clear(&mut self, slot: u16) {
        self.push(ACONST_NULL);
        self.put_variable(ISTORE, "L", slot);
    }

    fn put_pop(&mut self, slots: u16) {
        match slots {
            0 => {}
            1 => self.push(POP),
            _ => self.push(POP2),
        }
    }
}

pub(crate) fn return_opcode(descriptor: &str) -> u8 {
    if slot_count(descriptor) == 0 { RETURN } else { IRETURN + opcode_variant(descriptor) }
}

/// Loads and returns each come in this order of types.
fn opcode_variant(descriptor: &str) -> u8 {
    match descriptor.as_bytes().first() {
        Some(b'J') => 1,
        Some(b'F') => 2,
        Some(b'D') => 3,
        Some(b'L' | b'[') => 4,
        _ => 0,
    }
}

/// The code of an added method. Its only locals are its parameters, and it jumps with an empty stack, so each of its
/// frames is the same as the first.
#[derive(Default)]
pub(crate) struct Body {
    pub code: Vec<u8>,
    pub max_stack: u16,
    pub max_locals: u16,
    /// The offsets that need a frame, ascending.
    pub landings: Vec<usize>,
    /// The offset behind the last landing at which all the code before it goes on after an exception, and its class.
    pub handler: Option<(usize, u16)>,
    pub line: Option<u16>,
}

/// The offset of a branch that has no target yet.
#[must_use]
pub(crate) struct Jump(usize);

impl Body {
    pub(crate) fn new(max_stack: u16, max_locals: u16) -> Self {
        Self { max_stack, max_locals, ..Self::default() }
    }

    pub(crate) fn jump(&mut self, opcode: u8) -> Jump {
        self.code.put_instruction(opcode, 0);
        Jump(self.code.len() - 3)
    }

    /// Makes the next instruction the head of a loop.
    pub(crate) fn loop_head(&mut self) -> usize {
        if self.landings.last() != Some(&self.code.len()) {
            self.landings.push(self.code.len());
        }
        self.code.len()
    }

    pub(crate) fn repeat(&mut self, head: usize) {
        let distance = (head as u16).wrapping_sub(self.code.len() as u16);
        self.code.put_instruction(GOTO, distance);
    }

    /// Makes the next instruction the target of `jumps`.
    pub(crate) fn land(&mut self, jumps: impl IntoIterator<Item = Jump>) -> Result<()> {
        let here = self.code.len();
        for Jump(from) in jumps {
            let distance =
                i16::try_from(here - from).map_err(|_| misfit!("a helper would be too long to jump over"))?;
            self.code.set_u16(from + 1, distance.cast_unsigned());
            if self.landings.last() != Some(&here) {
                self.landings.push(here);
            }
        }
        Ok(())
    }
}
