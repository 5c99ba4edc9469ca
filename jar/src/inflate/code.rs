//! Tables that decode a Huffman code (RFC 1951, 3.2.2).

use super::bits::BitReader;

const LONGEST_WORD: usize = 15;
/// More than any alphabet has, and a power of two, so that a mask does for a bounds check.
const SYMBOLS: usize = 512;

/// What a word means. From the lowest byte up: its bits with the extra ones, its own bits, and its value.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Symbol(u32);

impl Symbol {
    const LITERAL: u32 = 1 << 31;
    const RARE: u32 = 1 << 15;
    const END: u32 = 1 << 14;
    /// In a table: the start of a longer word. In an alphabet: no symbol.
    const UNKNOWN: Self = Self(Self::RARE);

    const fn number(base: u32, extra_bits: u32) -> Self {
        Self(base << 16 | extra_bits)
    }

    fn spelt_in(self, bits: usize) -> Self {
        Self(self.0 + bits as u32 * 0x101)
    }

    pub(super) fn is_literal(self) -> bool {
        self.0 & Self::LITERAL != 0
    }

    /// Whether it is the end of the block, or has to be searched for.
    pub(super) fn is_rare(self) -> bool {
        self.0 & Self::RARE != 0
    }

    pub(super) fn is_end(self) -> bool {
        self.0 & Self::END != 0
    }

    pub(super) fn literal(self) -> u8 {
        (self.0 >> 16) as u8
    }

    pub(super) fn base(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// Modulo 64, as a shift takes it.
    pub(super) fn total_bits(self) -> u32 {
        self.0
    }

    /// Modulo 64.
    pub(super) fn word_bits(self) -> u32 {
        self.0 >> 8
    }
}

pub(super) type Alphabet = [Symbol; SYMBOLS];

pub(super) static LITERALS_AND_LENGTHS: Alphabet = {
    let (mut alphabet, mut byte) = (ranges(257, 28, 3, 4), 0);
    while byte < 256 {
        alphabet[byte] = Symbol(Symbol::LITERAL | (byte as u32) << 16);
        byte += 1;
    }
    alphabet[256] = Symbol(Symbol::RARE | Symbol::END);
    alphabet[285] = Symbol::number(258, 0);
    alphabet
};
pub(super) static DISTANCES: Alphabet = ranges(0, 30, 1, 2);

/// `count` symbols from `first` on, for the numbers from `base` on. Every `step` symbols, the ranges double.
const fn ranges(first: usize, count: usize, mut base: u32, step: usize) -> Alphabet {
    let (mut alphabet, mut index) = ([Symbol::UNKNOWN; SYMBOLS], 0);
    while index < count {
        let extra_bits = (index / step).saturating_sub(1) as u32;
        alphabet[first + index] = Symbol::number(base, extra_bits);
        base += 1 << extra_bits;
        index += 1;
    }
    alphabet
}

const WIDEST_TABLE: usize = 2048;
/// Words are sent with their highest bit first.
static REVERSED: [u16; WIDEST_TABLE] = {
    let (mut reversed, mut word) = ([0; WIDEST_TABLE], 0);
    while word < WIDEST_TABLE {
        reversed[word] = (word as u16).reverse_bits() >> (u16::BITS - WIDEST_TABLE.ilog2());
        word += 1;
    }
    reversed
};

/// Words that do not fit a table of `ROWS` rows are searched for.
pub(super) struct Code<const ROWS: usize> {
    /// By the next bits of the stream.
    table: [Symbol; ROWS],
    /// By the length of their words. The rows are padded, so that they do not compete for the same cache lines.
    symbols: [[u16; SYMBOLS + 8]; LONGEST_WORD + 1],
    counts: [u16; LONGEST_WORD + 1],
}

impl<const ROWS: usize> Default for Code<ROWS> {
    fn default() -> Self {
        Self { table: [Symbol::UNKNOWN; ROWS], symbols: [[0; _]; _], counts: [0; _] }
    }
}

impl<const ROWS: usize> Code<ROWS> {
    pub(super) fn clear(&mut self) {
        self.counts = [0; _];
    }

    /// Gives `symbol` a word of `length` bits, or none for 0. Symbols come in ascending order.
    pub(super) fn add(&mut self, symbol: usize, length: u8) {
        let length = usize::from(length) & LONGEST_WORD;
        self.symbols[length][usize::from(self.counts[length]) % SYMBOLS] = symbol as u16;
        self.counts[length] += 1;
    }

    /// `None` unless the words that were added make a complete code.
    pub(super) fn build(&mut self, alphabet: &Alphabet) -> Option<()> {
        let counts = self.counts;
        let covered = counts[1..].iter().fold(0, |covered, &count| 2 * covered + usize::from(count));
        (covered == 1 << LONGEST_WORD).then_some(())?;

        let width = ROWS.ilog2() as usize;
        let mut word = 0;
        self.table[0] = Symbol::UNKNOWN;
        for (length, symbols) in self.symbols.iter().enumerate().take(width + 1).skip(1) {
            // The shorter words hold whatever bit follows them.
            self.table.copy_within(..1 << (length - 1), 1 << (length - 1));
            for &symbol in &symbols[..counts[length].into()] {
                let row = usize::from(REVERSED[word % WIDEST_TABLE]);
                self.table[row % ROWS] = alphabet[usize::from(symbol) % SYMBOLS].spelt_in(length);
                word += WIDEST_TABLE >> length;
            }
        }
        Some(())
    }

    pub(super) fn look_up(&self, bits: &BitReader) -> Symbol {
        self.table[bits.peek() as usize % ROWS]
    }

    #[cold]
    pub(super) fn search(&self, bits: u64, alphabet: &Alphabet) -> Option<Symbol> {
        // How far the bits so far lie past the first word of their length.
        let mut rank = 0;
        for length in 1..=LONGEST_WORD {
            rank = 2 * rank + (bits >> (length - 1) & 1) as usize;
            match rank.checked_sub(self.counts[length].into()) {
                Some(past_last) => rank = past_last,
                None => return Some(alphabet[usize::from(self.symbols[length][rank])].spelt_in(length)),
            }
        }
        None
    }
}
