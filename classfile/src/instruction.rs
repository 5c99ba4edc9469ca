//! Splits code into instructions.

use std::ops::RangeInclusive;

use super::opcode::*;
use crate::error::{ClassError, Result};

#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    pub offset: usize,
    pub opcode: u8,
    /// The whole instruction, from its opcode on.
    pub bytes: &'a [u8],
}

/// A `tableswitch` or a `lookupswitch`.
#[derive(Clone, Copy, Debug)]
pub struct Switch<'a> {
    /// All that follows the padding.
    pub words: &'a [[u8; 4]],
    is_table: bool,
}

/// The instructions of `code` in order, ending after the first error.
pub fn instructions(code: &[u8]) -> impl Iterator<Item = Result<Instruction<'_>>> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let next = (offset < code.len()).then(|| Instruction::at(code, offset))?;
        offset = next.as_ref().map_or(code.len(), Instruction::end);
        Some(next)
    })
}

/// A choice of opcodes, as the distance to skip for each: 0 for one that is chosen or has no fixed length.
pub struct Opcodes([u8; 256]);

impl Opcodes {
    pub const fn of(mut ranges: &[RangeInclusive<u8>]) -> Self {
        let mut skips = LENGTHS;
        while let [range, rest @ ..] = ranges {
            let mut opcode = *range.start() as usize;
            while opcode <= *range.end() as usize {
                skips[opcode] = 0;
                opcode += 1;
            }
            ranges = rest;
        }
        Self(skips)
    }
}

/// Like [`instructions`], but only those among `wanted`, and every switch and `wide`. `on_start` gets the offset of
/// each instruction, wanted or not.
#[inline]
pub fn instructions_among<'a>(
    code: &'a [u8],
    wanted: &Opcodes,
    mut on_start: impl FnMut(usize),
) -> impl Iterator<Item = Result<Instruction<'a>>> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        loop {
            let Some(&opcode) = code.get(offset) else {
                let is_cut_off = std::mem::replace(&mut offset, code.len()) > code.len();
                return is_cut_off.then(|| Err(ClassError::damaged("the last instruction is cut off")));
            };
            on_start(offset);
            match wanted.0[usize::from(opcode)] {
                0 => break,
                skip => offset += usize::from(skip),
            }
        }
        let next = Instruction::at(code, offset);
        offset = next.as_ref().map_or(code.len(), Instruction::end);
        Some(next)
    })
}

impl<'a> Instruction<'a> {
    #[inline]
    pub fn at(code: &'a [u8], offset: usize) -> Result<Self> {
        let decode = || {
            let rest = code.get(offset..)?;
            let opcode = *rest.first()?;
            let length = match LENGTHS[usize::from(opcode)] {
                0 => varying_length(rest, offset)?,
                length => usize::from(length),
            };
            Some(Self { offset, opcode, bytes: rest.get(..length)? })
        };
        decode().ok_or_else(|| no_instruction(offset))
    }

    /// The offset of the next instruction.
    #[inline]
    pub fn end(&self) -> usize {
        self.offset + self.bytes.len()
    }

    /// The pool index of an instruction that has one.
    #[inline]
    pub fn constant(&self) -> u16 {
        match *self.bytes {
            [_, high, low, ..] => u16::from_be_bytes([high, low]),
            [_, index] => index.into(),
            _ => 0,
        }
    }

    /// For a load, a store, `iinc` or `ret` in any form: its plain opcode, such as `ALOAD`, and its slot.
    #[inline(always)]
    pub fn variable(&self) -> Option<(u8, u16)> {
        let short = |first: u8, plain: u8| (plain + (self.opcode - first) / 4, u16::from((self.opcode - first) % 4));
        match *self.bytes {
            [ILOAD_0..=ALOAD_3] => Some(short(ILOAD_0, ILOAD)),
            [ISTORE_0..=ASTORE_3] => Some(short(ISTORE_0, ISTORE)),
            [opcode @ (ILOAD..=ALOAD | ISTORE..=ASTORE | IINC | RET), slot, ..] => Some((opcode, slot.into())),
            [WIDE, opcode, high, low, ..] => Some((opcode, u16::from_be_bytes([high, low]))),
            _ => None,
        }
    }

    /// How far a branch, `goto` or `jsr` jumps.
    #[inline]
    pub fn jump(&self) -> Option<i32> {
        match self.opcode {
            IFEQ..=JSR | IFNULL | IFNONNULL => Some(i16::from_be_bytes(*self.bytes.last_chunk()?).into()),
            GOTO_W | JSR_W => Some(i32::from_be_bytes(*self.bytes.last_chunk()?)),
            _ => None,
        }
    }

    #[inline]
    pub fn switch(&self) -> Option<Switch<'a>> {
        matches!(self.opcode, TABLESWITCH | LOOKUPSWITCH).then(|| Switch {
            words: self.bytes[switch_header(self.offset)..].as_chunks().0,
            is_table: self.opcode == TABLESWITCH,
        })
    }

    /// The offset that lies `jump` away. It may lie outside the code.
    #[inline]
    pub fn target(&self, jump: i32) -> usize {
        self.offset.wrapping_add_signed(jump as isize)
    }
}

impl Switch<'_> {
    /// Whether the word at `index` is a jump, and not a key, a bound or a count.
    pub fn is_jump(&self, index: usize) -> bool {
        index == 0 || (index >= 3 && (self.is_table || index % 2 == 1))
    }

    /// The default first.
    pub fn jumps(self) -> impl Iterator<Item = i32> {
        self.words
            .iter()
            .enumerate()
            .filter(move |(index, _)| self.is_jump(*index))
            .map(|(_, &word)| i32::from_be_bytes(word))
    }
}

#[cold]
fn no_instruction(offset: usize) -> ClassError {
    ClassError::damaged(format_args!("no valid instruction at offset {offset}"))
}

/// The opcode and the padding.
fn switch_header(offset: usize) -> usize {
    4 - offset % 4
}

fn varying_length(rest: &[u8], offset: usize) -> Option<usize> {
    let header = switch_header(offset);
    let word = |index: usize| Some(i64::from(i32::from_be_bytes(*rest.get(header + 4 * index..)?.first_chunk()?)));
    let words = match *rest {
        [WIDE, IINC, ..] => return Some(6),
        [WIDE, ILOAD..=ALOAD | ISTORE..=ASTORE | RET, ..] => return Some(4),
        [TABLESWITCH, ..] => 4 + u16::try_from(word(2)? - word(1)?).ok()? as usize,
        [LOOKUPSWITCH, ..] => 2 + 2 * u16::try_from(word(1)?).ok()? as usize,
        _ => return None,
    };
    Some(header + 4 * words)
}

/// By opcode; 0 where the length varies or the opcode does not exist.
const LENGTHS: [u8; 256] = {
    const BIPUSH: u8 = 0x10;
    const SIPUSH: u8 = 0x11;
    let mut lengths = [0; 256];
    let mut opcode = 0;
    while opcode <= JSR_W {
        lengths[opcode as usize] = match opcode {
            TABLESWITCH | LOOKUPSWITCH | WIDE => 0,
            BIPUSH | LDC | ILOAD..=ALOAD | ISTORE..=ASTORE | RET | NEWARRAY => 2,
            SIPUSH | LDC_W | LDC2_W | IINC | IFEQ..=JSR | GETSTATIC..=INVOKESTATIC => 3,
            NEW | ANEWARRAY | CHECKCAST | INSTANCEOF | IFNULL | IFNONNULL => 3,
            MULTIANEWARRAY => 4,
            INVOKEINTERFACE | INVOKEDYNAMIC | GOTO_W | JSR_W => 5,
            _ => 1,
        };
        opcode += 1;
    }
    lengths
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_may_end_at_the_largest_key() {
        let words = [9, i32::MAX - 1, i32::MAX, 7, 8].map(i32::to_be_bytes).concat();
        let code = [&[0, TABLESWITCH, 0, 0], &words[..]].concat();
        let switch = Instruction::at(&code, 1).unwrap();
        assert_eq!(switch.end(), code.len());
        assert_eq!(switch.switch().unwrap().jumps().collect::<Vec<_>>(), [9, 7, 8]);
    }

    #[test]
    fn all_forms_of_a_load_read_alike() {
        for code in [&[ALOAD_3][..], &[ALOAD, 3], &[WIDE, ALOAD, 0, 3]] {
            assert_eq!(Instruction::at(code, 0).unwrap().variable(), Some((ALOAD, 3)));
        }
    }

    #[test]
    fn cut_off_and_unknown_instructions_are_errors() {
        for code in [&[GOTO, 0][..], &[0xff], &[WIDE, GOTO, 0, 0], &[LOOKUPSWITCH, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0]] {
            assert!(Instruction::at(code, 0).is_err());
        }
    }
}
