//! The one Huffman code that every class is written in.
//!
//! Its lengths, of at most 10 bits, were fitted to Guava, Maven's core and Eclipse's compiler, instrumented and weighted
//! alike. A longer limit costs more in each header than it saves. Any complete code is valid.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::bits::Bits;

pub(crate) const LONGEST_MATCH: u16 = 258;

const END_OF_BLOCK: usize = 256;
const FIRST_LENGTH_SYMBOL: usize = 257;
/// Past the near distances, each range starts at a multiple of the step.
const NEAR: u32 = 256;
const FAR_STEP: u32 = 128;

/// For each byte, then for the end of the block, and then for each range of match lengths.
#[rustfmt::skip]
const SYMBOL_LENGTHS: [u8; 286] = [
     3,  4,  6,  7,  7,  7,  7,  6,  7,  8,  7,  8,  6,  8,  8,  8,  8,  9,  8,  8,  9,  8,  9,  9,
     9,  8,  9,  9,  9,  9,  9,  9,  7,  9,  9,  9,  9, 10,  9,  9,  8,  8,  7,  8,  8,  8,  9,  7,
     9,  9,  9, 10,  9, 10,  9, 10,  9, 10,  8,  7,  9, 10,  9, 10, 10,  9,  9,  8,  9,  9,  9, 10,
    10,  8, 10,  9,  8,  8,  8,  9,  9, 10,  9,  8,  8, 10,  8,  9, 10,  8,  9,  9, 10,  9, 10, 10,
    10,  6,  8,  7,  7,  6,  8,  8,  8,  6,  9,  9,  7,  8,  6,  6,  7, 10,  6,  7,  6,  7,  9,  9,
     9,  9, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,
    10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,  9,
    10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,  9, 10,  8,  9,  9,  9, 10,  9, 10, 10, 10, 10,
    10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,
    10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,
    10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,  5,  5,  6,  6,  7,  7,
     8,  7,  8,  8,  8,  7,  8,  9,  9,  8,  9,  9, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,
];
#[rustfmt::skip]
const DISTANCE_LENGTHS: [u8; 30] = [
     9, 10, 10, 10,  8,  6,  6,  6,  5,  5,  4,  5,  3,  4,  3,  4,  4,  4,  4,  5,  4,  5,  5,  6,
     5,  7,  7,  8,  9, 10,
];

/// The header spells the lengths above in a code of its own: a symbol for each length, and then `REPEAT`.
const HEADER_LENGTHS: [u8; 19] = [0, 0, 0, 6, 6, 5, 4, 3, 2, 2, 3, 0, 0, 0, 0, 0, 3, 0, 0];
/// The order in which those are written (RFC 1951, 3.2.7).
pub(crate) const HEADER_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
/// In that order, the rest are unused.
const HEADER_SYMBOLS: usize = 14;
/// Stands for the previous length, 3 to 6 more times.
const REPEAT: usize = 16;

pub(super) static CODE: LazyLock<Code> = LazyLock::new(Code::new);

pub(super) struct Code {
    /// Opens the stream's last block.
    pub(super) header: Vec<u8>,
    pub(super) header_bits: usize,
    symbols: [Bits; SYMBOL_LENGTHS.len()],
    /// By a match's length less 3, with the extra bits.
    lengths: [Bits; 256],
    /// By a distance less 1: a row for each that is near, and then one for each step.
    distances: [Range; 2 * NEAR as usize],
}

/// The values that share a symbol, whose word is followed by a value's place among them.
#[derive(Clone, Copy)]
struct Range {
    /// The word, less the range's first value shifted past it. Adding any value in the same way gives its bits.
    origin: u32,
    word_bits: u8,
    all_bits: u8,
}

impl Code {
    fn new() -> Self {
        let symbols = canonical(SYMBOL_LENGTHS);
        let lengths = std::array::from_fn(|past_shortest| match past_shortest {
            255 => symbols[SYMBOL_LENGTHS.len() - 1],
            _ => Range::of::<4>(&symbols[FIRST_LENGTH_SYMBOL..], past_shortest as u32).bits(past_shortest as u32),
        });
        let distance_symbols = canonical(DISTANCE_LENGTHS);
        let distances = std::array::from_fn(|row| {
            let value = (row as u32).checked_sub(NEAR).map_or(row as u32, |steps| steps * FAR_STEP);
            Range::of::<2>(&distance_symbols, value)
        });
        let bits =
            header().into_iter().flat_map(|field| (0..field.count).map(move |bit| (field.value >> bit & 1) as u8));
        let bits = Vec::from_iter(bits);
        let header = bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect();
        Self { header, header_bits: bits.len(), symbols, lengths, distances }
    }

    pub(super) fn literal(&self, byte: u8) -> Bits {
        self.symbols[usize::from(byte)]
    }

    pub(super) fn end_of_block(&self) -> Bits {
        self.symbols[END_OF_BLOCK]
    }

    pub(super) fn length(&self, length: u16) -> Bits {
        self.lengths[usize::from((length - 3) as u8)]
    }

    pub(super) fn distance(&self, distance: u16) -> Bits {
        let value = u32::from(distance) - 1;
        let row = select_unpredictable(value < NEAR, value, NEAR + value / FAR_STEP);
        self.distances[row as usize % self.distances.len()].bits(value)
    }
}

impl Range {
    /// The one that holds `value`. Every `STEP` symbols, the ranges double.
    fn of<const STEP: u32>(symbols: &[Bits], value: u32) -> Self {
        let extra = (value | STEP).ilog2() - STEP.ilog2();
        let (word, first) = (symbols[(STEP * extra + (value >> extra)) as usize], value >> extra << extra);
        let origin = word.value.wrapping_sub(first << word.count);
        Self { origin, word_bits: word.count as u8, all_bits: (word.count + extra) as u8 }
    }

    fn bits(self, value: u32) -> Bits {
        Bits { value: self.origin.wrapping_add(value << self.word_bits), count: self.all_bits.into() }
    }
}

/// The code that `lengths` define (RFC 1951, 3.2.2), with the bits of each word in the order of writing.
fn canonical<const N: usize>(lengths: [u8; N]) -> [Bits; N] {
    let mut symbols = Vec::from_iter((0..N).filter(|&symbol| lengths[symbol] > 0));
    symbols.sort_by_key(|&symbol| lengths[symbol]);
    let (mut words, mut next) = ([Bits::default(); N], 0_u32);
    for symbol in symbols {
        let count = lengths[symbol].into();
        words[symbol] = Bits { value: next.reverse_bits(), count };
        next = next.wrapping_add(1 << (u32::BITS - count));
    }
    words
}

fn header() -> Vec<Bits> {
    let number = |value: usize, count| Bits { value: value as u32, count };
    let (is_last_block, has_own_code) = (number(1, 1), number(2, 2));
    let mut fields = vec![
        is_last_block,
        has_own_code,
        number(SYMBOL_LENGTHS.len() - FIRST_LENGTH_SYMBOL, 5),
        number(DISTANCE_LENGTHS.len() - 1, 5),
        number(HEADER_SYMBOLS - 4, 4),
    ];
    fields.extend(HEADER_ORDER[..HEADER_SYMBOLS].iter().map(|&symbol| number(HEADER_LENGTHS[symbol].into(), 3)));
    let words = canonical(HEADER_LENGTHS);
    for run in [&SYMBOL_LENGTHS[..], &DISTANCE_LENGTHS].concat().chunk_by(u8::eq) {
        let length = words[usize::from(run[0])];
        fields.push(length);
        for repeats in run[1..].chunks(6) {
            match repeats.len() {
                count @ 3.. => fields.push(words[REPEAT].then(count as u32 - 3, 2)),
                count => fields.extend(std::iter::repeat_n(length, count)),
            }
        }
    }
    fields
}
