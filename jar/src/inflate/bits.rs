//! Takes bits from bytes, the lowest first.

use super::Buffer;
use super::code::Symbol;

/// After a refill, 56 bits can be taken and 8 more looked at. Past the end of the stream it yields any bits.
pub(super) struct BitReader<'b> {
    bytes: &'b Buffer,
    next_byte: usize,
    held: u64,
    /// In its lowest six bits, which is all that a shift looks at.
    held_count: u32,
}

impl<'b> BitReader<'b> {
    pub(super) fn at(bytes: &'b Buffer, position: usize) -> Self {
        let mut reader = Self { bytes, next_byte: position / 8, held: 0, held_count: 0 };
        reader.refill();
        reader.drop_bits(position as u32 % 8);
        reader
    }

    pub(super) fn position(&self) -> usize {
        8 * self.next_byte - (self.held_count % u64::BITS) as usize
    }

    pub(super) fn refill(&mut self) {
        let start = usize::from(self.next_byte as u16);
        let word = u64::from_le_bytes(std::array::from_fn(|byte| self.bytes[start + byte]));
        self.held |= word.wrapping_shl(self.held_count);
        self.next_byte += (!self.held_count / 8 % 8) as usize;
        self.held_count |= 56;
    }

    pub(super) fn peek(&self) -> u64 {
        self.held
    }

    pub(super) fn take(&mut self, count: u32) -> usize {
        let value = self.held & ((1 << count) - 1);
        self.drop_bits(count);
        value as usize
    }

    /// With its extra bits.
    pub(super) fn skip(&mut self, symbol: Symbol) {
        self.drop_bits(symbol.total_bits());
    }

    /// The length or distance that `symbol` and its extra bits stand for.
    pub(super) fn take_number(&mut self, symbol: Symbol) -> usize {
        let taken = self.held & !u64::MAX.wrapping_shl(symbol.total_bits());
        self.skip(symbol);
        symbol.base() + taken.wrapping_shr(symbol.word_bits()) as usize
    }

    fn drop_bits(&mut self, count: u32) {
        self.held = self.held.wrapping_shr(count);
        self.held_count = self.held_count.wrapping_sub(count);
    }
}
