//! Inflates a stream of one block (RFC 1951), as nearly every class has, and notes where it can be cut.
//!
//! No library tells that, and [`Stream`] needs it. Any other stream, and any damaged one, is left to the library.

mod bits;
mod code;

use bits::BitReader;
use code::{Code, DISTANCES, LITERALS_AND_LENGTHS};

use crate::deflate::{HEADER_ORDER, LONGEST_MATCH};
use crate::splice::{HEAD, Seam, Stream};

/// What is kept of it must fit the encoder's buffer.
const LARGEST_STREAM: usize = 32 << 10;
const LARGEST_CONTENTS: usize = 63 << 10;
const BYTES_PER_SEAM: usize = 128;
// The size is checked only at seams. After one, three literals and a match may pass the place of the next.
const _: () = assert!(LARGEST_CONTENTS + BYTES_PER_SEAM + 3 + (LONGEST_MATCH as usize) < 1 << u16::BITS);
const _: () = assert!(LARGEST_STREAM < size_of::<Buffer>() * 3 / 4);
/// Most matches are no longer, and are copied without a loop.
const SHORT_MATCH: usize = 64;

/// A short match fits at each 16-bit position, so few accesses need a bounds check.
type Buffer = [u8; (1 << u16::BITS) + SHORT_MATCH];

/// Reused from class to class, for its buffers. No result depends on what they hold.
///
/// They lie side by side, so that decoding needs one register for all.
pub(crate) struct Inflater {
    packed: Buffer,
    contents: Buffer,
    codes: Codes,
}

#[derive(Default)]
struct Codes {
    header: Code<128>,
    symbols: Code<2048>,
    distances: Code<256>,
}

impl Inflater {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self { packed: [0; _], contents: [0; _], codes: Codes::default() })
    }

    /// `None` unless `packed` is small, and is one block with a code of its own that yields `size` bytes.
    pub(crate) fn inflate(&mut self, packed: &[u8], size: usize) -> Option<(Vec<u8>, Stream)> {
        if packed.len() > LARGEST_STREAM || size > LARGEST_CONTENTS {
            return None;
        }
        self.packed[..packed.len()].copy_from_slice(packed);
        let mut bits = BitReader::at(&self.packed, 0);
        self.codes.read(&mut bits)?;
        let seams = Vec::with_capacity(size / BYTES_PER_SEAM + 1);
        let mut stream = Stream { header_end: bits.position(), seams, ..Stream::default() };
        decode(self, size, &mut stream)?;
        stream.packed = packed.get(..stream.end_of_block.end.div_ceil(8))?.to_vec();
        Some((self.contents[..size].to_vec(), stream))
    }
}

impl Codes {
    fn read(&mut self, bits: &mut BitReader) -> Option<()> {
        let (is_last_block, has_own_code) = (bits.take(1) == 1, bits.take(2) == 2);
        let (symbols, distances, header_symbols) = (257 + bits.take(5), 1 + bits.take(5), 4 + bits.take(4));
        if !is_last_block || !has_own_code || symbols > 286 || distances > 30 {
            return None;
        }
        let mut lengths = [0; HEADER_ORDER.len()];
        for &symbol in &HEADER_ORDER[..header_symbols] {
            bits.refill();
            lengths[symbol] = bits.take(3) as u8;
        }
        self.header.clear();
        lengths.into_iter().enumerate().for_each(|(symbol, length)| self.header.add(symbol, length));
        self.header.build(&LITERALS_AND_LENGTHS)?;
        self.read_lengths(bits, symbols, distances)?;
        self.symbols.build(&LITERALS_AND_LENGTHS)?;
        self.distances.build(&DISTANCES)
    }

    /// Those of both codes make one sequence, and a run may cross from the first to the second.
    fn read_lengths(&mut self, bits: &mut BitReader, symbols: usize, distances: usize) -> Option<()> {
        self.symbols.clear();
        self.distances.clear();
        let mut add = |place: usize, length| match place.checked_sub(symbols) {
            None => self.symbols.add(place, length),
            Some(distance) => self.distances.add(distance, length),
        };
        let (mut count, mut length) = (0, 0);
        while count < symbols + distances {
            let symbol = self.header.look_up(bits);
            bits.refill();
            bits.skip(symbol);
            count += match symbol.literal() {
                own @ ..16 => {
                    length = own;
                    add(count, length);
                    1
                }
                16 if count == 0 => return None,
                16 => {
                    let repeats = 3 + bits.take(2);
                    (count..count + repeats).for_each(|place| add(place, length));
                    repeats
                }
                zeros => {
                    length = 0;
                    if zeros == 17 { 3 + bits.take(3) } else { 11 + bits.take(7) }
                }
            };
        }
        (count == symbols + distances).then_some(())
    }
}

/// Each symbol is looked up before the refill that precedes it, so that the two do not wait for each other. One
/// refill lasts for a match, of at most 48 bits, or for three literals, and for a look at 11 bits more.
#[inline(never)]
fn decode(Inflater { packed, contents: out, codes }: &mut Inflater, size: usize, stream: &mut Stream) -> Option<()> {
    let mut bits = BitReader::at(packed, stream.header_end);
    let (mut at, mut next_seam) = (0, HEAD);
    bits.refill();
    let mut symbol = codes.symbols.look_up(&bits);
    'symbols: loop {
        if at >= next_seam {
            (at <= size).then_some(())?;
            stream.seams.push(Seam { unpacked: at as u32, packed_bits: bits.position() as u32 });
            next_seam = at + BYTES_PER_SEAM;
        }
        if symbol.is_literal() {
            // Unrolled, so that each of the three has a branch of its own to predict.
            for last in [false, false, true] {
                bits.skip(symbol);
                out[usize::from(at as u16)] = symbol.literal();
                at += 1;
                symbol = codes.symbols.look_up(&bits);
                if last {
                    bits.refill();
                    continue 'symbols;
                } else if !symbol.is_literal() {
                    break;
                }
            }
            bits.refill();
        }
        if symbol.is_rare() {
            if symbol.is_end() {
                let start = bits.position();
                bits.skip(symbol);
                stream.end_of_block = start..bits.position();
                return (at == size).then_some(());
            }
            symbol = codes.symbols.search(bits.peek(), &LITERALS_AND_LENGTHS)?;
            continue;
        }

        let length = bits.take_number(symbol);
        let mut distance = codes.distances.look_up(&bits);
        if distance.is_rare() {
            distance = codes.distances.search(bits.peek(), &DISTANCES)?;
        }
        let distance = bits.take_number(distance);
        symbol = codes.symbols.look_up(&bits);
        bits.refill();
        if at < distance + HEAD {
            stream.note_copy(at.checked_sub(distance)?, length, at);
        }
        let [from, to] = [at - distance, at].map(|position| usize::from(position as u16));
        if length <= distance.min(SHORT_MATCH) {
            let copied: [u8; SHORT_MATCH] = *out[from..].first_chunk()?;
            out[to..][..SHORT_MATCH].copy_from_slice(&copied);
        } else {
            copy_match(out, from, to, length);
        }
        at += length;
    }
}

/// The match may repeat its own start.
#[cold]
fn copy_match(out: &mut Buffer, from: usize, mut to: usize, length: usize) {
    let end = to + length;
    while to < end {
        let count = (to - from).min(end - to);
        out.copy_within(from..from + count, to);
        to += count;
    }
}

#[cfg(test)]
mod tests {
    use libdeflater::{CompressionLvl, Compressor, Decompressor};

    use super::*;
    use crate::deflate::Deflater;

    /// With bytes so unevenly spread that some get long words, and with repeats of every length and distance.
    fn sample(random: &mut fastrand::Rng) -> Vec<u8> {
        let (size, mut contents) = (random.usize(300..1 << 15), Vec::new());
        while contents.len() < size {
            let bits = random.u32(..40) / 5;
            if contents.is_empty() || random.u8(..8) > 0 {
                contents.push(random.u8(..) >> bits >> random.u32(..3));
            } else {
                let distance = random.usize(1..=contents.len().min(4 << (2 * bits)));
                (0..random.usize(3..4 + (2 << bits))).for_each(|_| contents.push(contents[contents.len() - distance]));
            }
        }
        contents
    }

    fn pack(contents: &[u8], level: i32) -> Vec<u8> {
        let mut packed = vec![0; 2 * contents.len() + 100];
        let size = Compressor::new(CompressionLvl::new(level).unwrap()).deflate_compress(contents, &mut packed);
        packed[..size.unwrap()].to_vec()
    }

    fn by_library(packed: &[u8], size: usize) -> Option<Vec<u8>> {
        let mut contents = vec![0; size];
        (Decompressor::new().deflate_decompress(packed, &mut contents) == Ok(size)).then_some(contents)
    }

    #[test]
    fn changed_contents_inflate_again_with_a_part_of_the_old_stream() {
        let (mut inflater, mut deflater, mut random) = (Inflater::new(), Deflater::new(), fastrand::Rng::with_seed(1));
        let mut spliced = 0;
        for _ in 0..200 {
            let old = sample(&mut random);
            let Some((contents, stream)) = inflater.inflate(&pack(&old, random.i32(1..=12)), old.len()) else {
                continue;
            };
            assert!(contents == old);
            let cut = random.usize(..=old.len());
            let mut new = [&old[..cut], b"added", &old[cut..]].concat();
            new.truncate(if random.bool() { new.len() } else { cut });
            if let Some(byte) = new.get_mut(random.usize(..2 * HEAD)).filter(|_| random.bool()) {
                *byte ^= 1;
            }
            let kept = stream.keep_for(&old, &new);
            spliced += usize::from(kept.is_some());
            assert!(by_library(&deflater.deflate(&new, kept), new.len()).as_ref() == Some(&new));
        }
        assert!(spliced > 50, "only {spliced}");
    }

    #[test]
    fn a_match_that_copies_a_changed_byte_of_the_head_is_not_kept() {
        let mut random = fastrand::Rng::with_seed(2);
        let filler = Vec::from_iter((0..3000).map(|_| random.alphanumeric() as u8));
        let old = [b"<<<<<<<<>>", &filler[..2000], b"<<<<<<<<>>", &filler[2000..]].concat();
        let (_, stream) = Inflater::new().inflate(&pack(&old, 6), old.len()).unwrap();
        assert!(stream.keep_for(&old, &old).unwrap().covers.end > 2800);
        let mut new = old.clone();
        new[HEAD - 1] = b'!';
        assert!((1800..=2010).contains(&stream.keep_for(&old, &new).unwrap().covers.end));
    }

    #[test]
    fn a_damaged_stream_is_declined_or_read_as_the_library_reads_it() {
        let (mut inflater, mut random) = (Inflater::new(), fastrand::Rng::with_seed(3));
        let mut accepted = 0;
        for _ in 0..40 {
            let old = sample(&mut random);
            let whole = pack(&old, 6);
            assert!(
                inflater.inflate(&whole, old.len() + 1).is_none() && inflater.inflate(&whole, old.len() - 1).is_none()
            );
            assert!(inflater.inflate(&whole[..whole.len() - 1], old.len()).is_none());
            for reach in [8, 100, usize::MAX].repeat(20) {
                let mut packed = whole.clone();
                packed[random.usize(..reach.min(whole.len()))] ^= 1 << random.u8(..8);
                if let Some((contents, _)) = inflater.inflate(&packed, old.len()) {
                    assert!(Some(contents) == by_library(&packed, old.len()));
                    accepted += 1;
                }
            }
        }
        assert!(accepted > 20, "only {accepted}");
    }
}
