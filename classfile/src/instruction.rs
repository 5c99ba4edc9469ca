//! An instruction as the bytes that it takes in the code.
//!
//! `noak` finds where each one starts, and refuses a malformed one. The operands are read from the bytes, since a
//! rewrite patches them there, and since `noak` panics on a `tableswitch` that ends at the largest `int`.

use super::opcode::*;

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

impl<'a> Instruction<'a> {
    /// The offset of the next instruction.
    pub fn end(&self) -> usize {
        self.offset + self.bytes.len()
    }

    /// The pool index of an instruction that has one.
    pub fn constant(&self) -> u16 {
        match *self.bytes {
            [_, high, low, ..] => u16::from_be_bytes([high, low]),
            [_, index] => index.into(),
            _ => 0,
        }
    }

    /// For a load, a store, `iinc` or `ret` in any form: its plain opcode, such as `ALOAD`, and its slot.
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
    pub fn jump(&self) -> Option<i32> {
        match self.opcode {
            IFEQ..=JSR | IFNULL | IFNONNULL => Some(i16::from_be_bytes(*self.bytes.last_chunk()?).into()),
            GOTO_W | JSR_W => Some(i32::from_be_bytes(*self.bytes.last_chunk()?)),
            _ => None,
        }
    }

    pub fn switch(&self) -> Option<Switch<'a>> {
        matches!(self.opcode, TABLESWITCH | LOOKUPSWITCH).then(|| Switch {
            words: self.bytes[switch_header(self.offset)..].as_chunks().0,
            is_table: self.opcode == TABLESWITCH,
        })
    }

    /// The offset that lies `jump` away. It may lie outside the code.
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

/// The opcode and the padding.
fn switch_header(offset: usize) -> usize {
    4 - offset % 4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_may_end_at_the_largest_key() {
        let words = [9, i32::MAX - 1, i32::MAX, 7, 8].map(i32::to_be_bytes).concat();
        let code = [&[0, TABLESWITCH, 0, 0], &words[..]].concat();
        let switch = Instruction { offset: 1, opcode: TABLESWITCH, bytes: &code[1..] };
        assert_eq!(switch.switch().unwrap().jumps().collect::<Vec<_>>(), [9, 7, 8]);
    }

    #[test]
    fn all_forms_of_a_load_read_alike() {
        for code in [&[ALOAD_3][..], &[ALOAD, 3], &[WIDE, ALOAD, 0, 3]] {
            assert_eq!(Instruction { offset: 0, opcode: code[0], bytes: code }.variable(), Some((ALOAD, 3)));
        }
    }
}
