//! A deflate encoder (RFC 1951) for class files.
//!
//! A class has a few kilobytes, and all classes have much the same bytes. A general encoder clears large tables, counts
//! symbols and builds a Huffman code for each. This one has a small table and a single code for all, so it writes as it
//! reads. Other data comes out valid too, and at most a quarter and a header larger.

mod bits;
mod code;

use bits::{BitWriter, Bits};
use code::CODE;
pub(crate) use code::{HEADER_ORDER, LONGEST_MATCH};

use crate::splice::KeptBlock;

/// As far back as a match may reach. No match leaves its piece, so none reaches further.
const PIECE: usize = 32 << 10;
/// With 4, encoding takes a tenth longer and saves half a percent.
const SHORTEST_MATCH: u16 = 5;
/// Most bytes are literals, and the writer can hold this many between two flushes.
const LITERALS_AT_ONCE: u16 = 5;
const HASH_BITS: u32 = 12;
const NOT_THE_LAST_BLOCK: Bits = Bits { value: 0, count: 1 };

/// A word fits at each 16-bit position, so no access needs a bounds check.
type Buffer = [u8; (1 << u16::BITS) + size_of::<u64>()];

/// Reused from class to class, for its buffers.
pub(crate) struct Deflater {
    piece: Box<Buffer>,
    packed: Box<Buffer>,
}

impl Deflater {
    pub(crate) fn new() -> Self {
        let buffer = || Box::new([0; size_of::<Buffer>()]);
        Self { piece: buffer(), packed: buffer() }
    }

    pub(crate) fn deflate(&mut self, mut contents: &[u8], kept: Option<KeptBlock>) -> Vec<u8> {
        let mut stream = Vec::with_capacity(contents.len() / 2 + 128);
        let mut out = BitWriter::new(&mut self.packed);
        if let Some(kept) = kept {
            store(&contents[..kept.covers.start], &mut stream);
            out.put(NOT_THE_LAST_BLOCK);
            for part in kept.parts {
                out.copy(kept.packed, part);
            }
            out.drain_into(&mut stream);
            contents = &contents[kept.covers.end..];
        }
        out.copy(&CODE.header, 0..CODE.header_bits);
        for piece in contents.chunks(PIECE) {
            self.piece[..piece.len()].copy_from_slice(piece);
            out = encode(&self.piece, piece.len() as u16, out);
            out.drain_into(&mut stream);
        }
        out.put(CODE.end_of_block());
        out.finish(&mut stream);
        stream
    }
}

/// A first block, which holds a few `bytes` as they are.
fn store(bytes: &[u8], stream: &mut Vec<u8>) {
    const STORED_AND_NOT_LAST: u8 = 0;
    let length = bytes.len() as u16;
    stream.push(STORED_AND_NOT_LAST);
    stream.extend([length, !length].map(u16::to_le_bytes).as_flattened());
    stream.extend_from_slice(bytes);
}

/// Takes the first match that it finds. What lies in `piece` past `end` has no effect.
fn encode<'b>(piece: &Buffer, end: u16, mut out: BitWriter<'b>) -> BitWriter<'b> {
    let code = &*CODE;
    let mut seen = LastSeen([0; 1 << HASH_BITS]);
    out.put(code.literal(piece[0]));
    let mut at = 1;
    while at < end.saturating_sub(SHORTEST_MATCH + LITERALS_AT_ONCE) {
        let found = (0..LITERALS_AT_ONCE).find_map(|_| {
            let word = word_at(piece, at);
            let earlier = seen.replace(word, at);
            if start_of(word_at(piece, earlier)) == start_of(word) {
                return Some(earlier);
            }
            out.hold(code.literal(word as u8));
            at += 1;
            None
        });
        out.flush();
        if let Some(earlier) = found {
            let length = common_length(piece, earlier, at, LONGEST_MATCH.min(end - at));
            out.hold(code.length(length));
            out.put(code.distance(at - earlier));
            at += length;
        }
    }
    piece[at.into()..end.into()].iter().for_each(|&byte| out.put(code.literal(byte)));
    out
}

/// By the hash of the bytes that start a match, where they last stood.
struct LastSeen([u16; 1 << HASH_BITS]);

impl LastSeen {
    fn replace(&mut self, word: u64, at: u16) -> u16 {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let hash = start_of(word).wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - HASH_BITS);
        std::mem::replace(&mut self.0[hash as usize], at)
    }
}

/// The bytes of `word` that the shortest match would cover.
fn start_of(word: u64) -> u64 {
    word << (u64::BITS - 8 * u32::from(SHORTEST_MATCH))
}

fn common_length(piece: &Buffer, earlier: u16, at: u16, longest: u16) -> u16 {
    let mut length = SHORTEST_MATCH;
    loop {
        let [first, second] =
            [length, length + 8].map(|skip| word_at(piece, earlier + skip) ^ word_at(piece, at + skip));
        let same = (u128::from(second) << u64::BITS | u128::from(first)).trailing_zeros() as u16 / 8;
        length += same;
        if same < 16 || length >= longest {
            return length.min(longest);
        }
    }
}

fn word_at(piece: &Buffer, at: u16) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|byte| piece[usize::from(at) + byte]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No match starts in the last few bytes.
    const END: &[u8] = b"last bytes";

    fn round_trip(deflater: &mut Deflater, contents: &[u8]) -> Vec<u8> {
        let stream = deflater.deflate(contents, None);
        let mut inflated = vec![0; contents.len()];
        let size = libdeflater::Decompressor::new().deflate_decompress(&stream, &mut inflated);
        assert_eq!((size, inflated.as_slice()), (Ok(contents.len()), contents));
        stream
    }

    #[test]
    fn every_length_and_distance_inflates_again() {
        let (mut deflater, mut random) = (Deflater::new(), fastrand::Rng::with_seed(1));
        let noise = Vec::from_iter((0..PIECE).map(|_| random.u8(..)));
        for length in 0..2 * usize::from(LONGEST_MATCH) {
            for end in [&END[..0], &END[..3], END] {
                round_trip(&mut deflater, &[&noise[..length], &noise[..length], end].concat());
            }
        }
        let around_steps = (640..PIECE).step_by(128).flat_map(|step| step - 1..=step + 2);
        for distance in (1..600).chain(around_steps).chain(PIECE - 32..=PIECE + 8) {
            let mut start = vec![0; distance];
            start.iter_mut().zip(&noise[..8]).for_each(|(byte, noise)| *byte = *noise);
            let repeat = Vec::from_iter(start.iter().copied().cycle().take(8));
            let [repeating, going_on] =
                [&repeat, &noise[8..16]].map(|next| round_trip(&mut deflater, &[&start, next, END].concat()).len());
            assert!(repeating < going_on || distance + 8 + END.len() > PIECE, "no match at {distance}");
        }
    }

    #[test]
    fn the_stream_depends_on_the_contents_alone() {
        let (mut used, mut random) = (Deflater::new(), fastrand::Rng::with_seed(2));
        for size in (0..400).chain([PIECE - 1, PIECE, PIECE + 1, PIECE + 5, 3 * PIECE + 2]).rev() {
            let kinds = random.u8(1..4);
            let contents = Vec::from_iter((0..size).map(|_| random.u8(..kinds)));
            assert_eq!(round_trip(&mut used, &contents), Deflater::new().deflate(&contents, None));
        }
    }

    #[test]
    fn repeats_shrink_and_rare_bytes_grow_by_a_quarter_at_most() {
        let (mut deflater, mut random) = (Deflater::new(), fastrand::Rng::with_seed(3));
        assert!(round_trip(&mut deflater, &b"Ljava/lang/String;".repeat(5000)).len() < 1500);
        let rare = Vec::from_iter((0..3 * PIECE).map(|_| random.u8(200..)));
        assert!(round_trip(&mut deflater, &rare).len() < rare.len() * 5 / 4 + 128);
    }
}
