//! An index of the constant pool (JVMS 4.4).
//!
//! A large jar has a million constants, so indexing one takes no branch that depends on its kind, and texts are
//! validated all at once: they are ASCII if the pool has no high bytes but those in its numbers.

use std::collections::HashMap;
use std::hint::select_unpredictable;
use std::sync::OnceLock;

use noak::MStr;

use super::Cursor;
use crate::error::{ClassError, Result};

/// A constant's first byte.
pub mod tag {
    pub const UTF8: u8 = 1;
    pub const INTEGER: u8 = 3;
    pub const FLOAT: u8 = 4;
    pub const LONG: u8 = 5;
    pub const DOUBLE: u8 = 6;
    pub const CLASS: u8 = 7;
    pub const STRING: u8 = 8;
    pub const FIELD: u8 = 9;
    pub const METHOD: u8 = 10;
    pub const INTERFACE_METHOD: u8 = 11;
    pub const NAME_AND_TYPE: u8 = 12;
    pub const METHOD_HANDLE: u8 = 15;
    pub const METHOD_TYPE: u8 = 16;
    pub const DYNAMIC: u8 = 17;
    pub const INVOKE_DYNAMIC: u8 = 18;
    pub const MODULE: u8 = 19;
    pub const PACKAGE: u8 = 20;
}

/// By tag, the bytes of a constant apart from any text; 0 where there is no such tag.
const SIZES: [u8; 21] = [0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3];
/// Nearly all constants have one number after their tag or two. This is 0 for the others.
const USUAL_SIZES: [u8; 256] = {
    let (mut sizes, mut tag) = ([0; 256], 0);
    while tag < SIZES.len() {
        if let size @ (3 | 5) = SIZES[tag] {
            sizes[tag] = size;
        }
        tag += 1;
    }
    sizes
};
const TEXT_HEADER: usize = 3;

pub(super) struct Pool<'a> {
    /// The file, up to the end of the pool.
    bytes: &'a [u8],
    /// By index. The first has the tag 0, and so has the one that holds the second half of a long or a double.
    entries: Vec<Entry>,
    /// The texts that are not ASCII, decoded when the first is needed.
    decoded: OnceLock<HashMap<u16, String>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) tag: u8,
    needs_decoding: bool,
    /// The number after the tag: for a text, its length.
    pub(super) first: u16,
    /// For a text, the offset of its tag. For any other constant the next number, whether it is that long or not.
    second: u32,
}

impl<'a> Pool<'a> {
    /// `cursor` stands at the count of `file`'s constants, and moves past them.
    pub(super) fn read(file: &'a [u8], cursor: &mut Cursor<'a>) -> Result<Self> {
        let count @ 1.. = usize::from(cursor.u16()?) else { return Err(cursor.damaged("the count of constants is 0")) };
        // Each constant takes at least three bytes, whatever the count claims.
        if 3 * (count - 1) > cursor.rest().len() || u32::try_from(file.len()).is_err() {
            return Err(ends_early(file));
        }
        let (mut entries, start) = (vec![Entry::default(); count], cursor.offset());
        let (end, high_outside_texts) = index(file, start, &mut entries)?;
        cursor.bytes(end - start)?;
        if count_high_bytes(&file[start..end]) != high_outside_texts {
            mark_other_than_ascii(file, &mut entries)?;
        }
        Ok(Self { bytes: &file[..end], entries, decoded: OnceLock::new() })
    }

    #[inline]
    pub(super) fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    #[inline]
    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    #[inline]
    pub(super) fn entry(&self, index: u16, tag: u8) -> Result<&Entry> {
        self.entries.get(usize::from(index)).filter(|entry| entry.tag == tag).ok_or_else(|| wrong_constant(index))
    }

    #[inline]
    pub(super) fn text(&self, index: u16) -> Result<&str> {
        let entry = self.entry(index, tag::UTF8)?;
        if entry.needs_decoding {
            return Ok(self.decoded_text(index));
        }
        let text = &self.bytes[entry.text()];
        debug_assert!(text.is_ascii());
        // SAFETY: `read` has marked each text that is not ASCII, and nothing changes the pool after that.
        #[expect(unsafe_code, reason = "a safe `str` needs a second copy of each pool; see docs/performance.md")]
        Ok(unsafe { str::from_utf8_unchecked(text) })
    }

    #[cold]
    fn decoded_text(&self, index: u16) -> &str {
        let decode_all = || {
            let unusual = (0..=u16::MAX).zip(&self.entries).filter(|(_, entry)| entry.needs_decoding);
            let decode =
                |entry: &Entry| Some(MStr::from_mutf8(&self.bytes[entry.text()]).ok()?.chars_lossy().collect());
            unusual.filter_map(|(index, entry)| Some((index, decode(entry)?))).collect()
        };
        self.decoded.get_or_init(decode_all).get(&index).map_or("", String::as_str)
    }
}

impl Entry {
    #[inline]
    pub(super) fn operands(&self) -> [u16; 2] {
        [self.first, self.second as u16]
    }

    /// Where the contents of a text lie in the file.
    #[inline]
    pub(super) fn text(&self) -> std::ops::Range<usize> {
        let start = self.second as usize + TEXT_HEADER;
        start..start + usize::from(self.first)
    }
}

/// Fills `entries` from the pool that starts at `at`. Returns its end, and how many high bytes lie outside its texts.
fn index(file: &[u8], mut at: usize, entries: &mut [Entry]) -> Result<(usize, usize)> {
    let (mut entries, mut high_bytes) = (entries[1..].iter_mut(), 0);
    while let Some(entry) = entries.next() {
        // A whole file goes on after its last constant.
        let Some(&[tag, a, b, c, d]) = file.get(at..at + 5) else { return Err(ends_early(file)) };
        let numbers = u32::from_be_bytes([a, b, c, d]);
        let (first, second) = ((numbers >> u16::BITS) as u16, numbers as u16);
        let (mut size, is_text) = (usize::from(USUAL_SIZES[usize::from(tag)]), tag == tag::UTF8);
        if size == 0 || first == 0 || second == 0 {
            size = size_of_unusual(tag, numbers.to_be_bytes(), at)?;
            let constant = file.get(at..at + size).ok_or_else(|| ends_early(file))?;
            high_bytes += count_high_bytes(constant);
            if let &[_, _, _, _, _, a, b, c, d] = constant {
                let overruns = || ClassError::damaged("the last constant overruns the pool");
                let [first, second] = [[a, b], [c, d]].map(u16::from_be_bytes);
                *entries.next().ok_or_else(overruns)? = Entry { first, second: second.into(), ..Entry::default() };
            }
        } else {
            let high_bits = numbers >> 7 & select_unpredictable(size == 5, 0x0101_0101, 0x0101_0000);
            // The product's top byte is the sum of the four.
            high_bytes += (high_bits.wrapping_mul(0x0101_0101) >> 24) as usize;
        }
        let second = select_unpredictable(is_text, at as u32, second.into());
        *entry = Entry { tag, needs_decoding: false, first, second };
        at += size + usize::from(select_unpredictable(is_text, first, 0));
    }
    Ok((at, high_bytes))
}

#[cold]
fn size_of_unusual(tag: u8, operands: [u8; 4], at: usize) -> Result<usize> {
    match SIZES.get(usize::from(tag)) {
        None | Some(0) => Err(ClassError::damaged_at(format_args!("{tag} is no kind of constant"), at)),
        _ if !can_be_resolved(tag, operands) => Err(ClassError::damaged_at("a constant refers to nothing", at)),
        Some(&size) => Ok(size.into()),
    }
}

#[cold]
fn ends_early(file: &[u8]) -> ClassError {
    ClassError::damaged_at("the constant pool ends early", file.len())
}

/// No constant has the index 0, and there are nine kinds of method handle.
fn can_be_resolved(tag: u8, operands: [u8; 4]) -> bool {
    use tag::*;
    match (tag, operands) {
        (METHOD_HANDLE, [kind, high, low, _]) => (1..=9).contains(&kind) && [high, low] != [0, 0],
        (CLASS..=NAME_AND_TYPE | METHOD_TYPE | MODULE | PACKAGE, [0, 0, ..]) => false,
        (FIELD..=NAME_AND_TYPE | DYNAMIC | INVOKE_DYNAMIC, [.., 0, 0]) => false,
        _ => true,
    }
}

/// Fails if such a text is not modified UTF-8 either.
fn mark_other_than_ascii(file: &[u8], entries: &mut [Entry]) -> Result<()> {
    for entry in entries.iter_mut().filter(|entry| entry.tag == tag::UTF8 && !file[entry.text()].is_ascii()) {
        let invalid = |_| ClassError::damaged_at("a text is not modified UTF-8", entry.second as usize);
        MStr::from_mutf8(&file[entry.text()]).map_err(invalid)?;
        entry.needs_decoding = true;
    }
    Ok(())
}

/// Those that ASCII lacks. Small counts in many lanes are vectorized.
fn count_high_bytes(bytes: &[u8]) -> usize {
    const LANES: usize = 32;
    let (rows, rest) = bytes.as_chunks::<LANES>();
    let in_rows = rows.chunks(u8::MAX.into()).map(|rows| {
        let counts =
            rows.iter().fold([0_u8; LANES], |counts, row| std::array::from_fn(|at| counts[at] + (row[at] >> 7)));
        counts.into_iter().map(usize::from).sum::<usize>()
    });
    in_rows.sum::<usize>() + rest.iter().filter(|byte| !byte.is_ascii()).count()
}

#[cold]
pub(super) fn wrong_constant(index: u16) -> ClassError {
    ClassError::damaged(format_args!("constant {index} is missing or of the wrong kind"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(count: u8, constants: &[&[u8]]) -> Vec<u8> {
        [&[0, count][..], &constants.concat(), &[0; 8]].concat()
    }

    fn read(file: &[u8]) -> Result<Pool<'_>> {
        Pool::read(file, &mut Cursor::new(file, 0))
    }

    fn fault(count: u8, constants: &[&[u8]]) -> String {
        read(&file(count, constants)).err().unwrap().to_string()
    }

    #[test]
    fn texts_are_decoded_among_constants_of_any_bytes() {
        let long = [&[tag::LONG][..], &[0xFF; 8]].concat();
        let zero_and_emoji = b"\x01\0\x08\xC0\x80\xED\xA0\xBD\xED\xB8\x80";
        let constants: [&[u8]; 7] = [
            &long,
            b"\x01\0\x02\xC3\xA9",
            b"\x0F\x06\xFF\xFF",
            b"\x01\0\x02ab",
            b"\x03\x80\0\x80\0",
            zero_and_emoji,
            b"\x01\0\0",
        ];
        let file = file(9, &constants);
        let pool = read(&file).unwrap();
        assert_eq!([3, 5, 7, 8].map(|index| pool.text(index).unwrap()), ["é", "ab", "\0😀", ""]);
        assert!([0, 1, 2, 4, 9].into_iter().all(|index| pool.text(index).is_err()));
        assert_eq!(pool.bytes().len(), file.len() - 8);
    }

    /// Each kind of constant must account for exactly its own high bytes, or one in a text could go unseen.
    #[test]
    fn one_high_byte_in_a_text_is_noticed_beside_any_constant() {
        for (tag, size) in (0..).zip(SIZES).filter(|&(tag, size)| size > 0 && tag != tag::UTF8) {
            for high in 0..1 << (size - 1) {
                let numbers = (0..size - 1).map(|at| if high >> at & 1 == 1 { 0x81 } else { 1 });
                let constant = Vec::from_iter([tag].into_iter().chain(numbers));
                let count = if size == 9 { 4 } else { 3 };
                for length in [1, 0x81, 0x8081_u16] {
                    let text = [&[tag::UTF8][..], &length.to_be_bytes(), b"\x80", &vec![b'a'; usize::from(length) - 1]];
                    let fault = fault(count, &[&constant, &text.concat()]);
                    assert!(fault.contains("not modified UTF-8") || tag == tag::METHOD_HANDLE && high % 2 == 1);
                }
            }
        }
        assert_eq!(count_high_bytes(&[0xFF; 20_000]), 20_000);
    }

    #[test]
    fn damage_is_named() {
        let long = [&[tag::LONG][..], &[0; 8]].concat();
        assert!(fault(2, &[&long]).contains("overruns the pool"));
        assert!(fault(2, &[b"\x02\0\0"]).contains("2 is no kind of constant, at byte 2"));
        assert!(fault(3, &[b"\x01\0\x40a"]).contains("ends early"));
        assert!(fault(2, &[b"\x01\0\x40a"]).contains("ends early"));
        assert!(fault(0, &[]).contains("count of constants is 0"));
        for constant in [&b"\x07\0\0"[..], b"\x0A\0\x01\0\0", b"\x12\0\0\0\0", b"\x0F\x63\0\x01", b"\x0F\x06\0\0"] {
            assert!(fault(2, &[constant]).contains("refers to nothing, at byte 2"));
        }
        for text in [&b"\x01\0\x01\xC3"[..], b"\x01\0\x04\xF0\x9F\x98\x80"] {
            assert!(fault(2, &[text]).contains("not modified UTF-8"));
        }
    }
}
