//! An index of the constant pool (JVMS 4.4).
//!
//! A large jar has a million constants, so indexing one takes no branch that depends on its kind, and texts are
//! validated all at once.

use std::collections::HashMap;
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
/// By tag, which of the four bytes after it belong to a text or to the next constant.
const FOLLOWING_BYTES: [u32; 256] = {
    let (mut masks, mut tag) = ([0; 256], 0);
    while tag < SIZES.len() {
        if let size @ 3..5 = SIZES[tag] {
            masks[tag] = u32::MAX << (8 * (size - 1));
        }
        tag += 1;
    }
    masks
};
const TEXT_HEADER: usize = 3;

pub(super) struct Pool<'a> {
    /// The file, up to the end of the pool.
    pub(super) bytes: &'a [u8],
    /// By index. The first has the tag 0, and so has the second half of a long or a double.
    pub(super) entries: Vec<Entry>,
    /// A copy of `bytes` in which all but the ASCII texts is blanked, so that each of those is a slice of it.
    ascii: String,
    /// The other texts, decoded when the first is needed.
    decoded: OnceLock<HashMap<u16, String>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) tag: u8,
    needs_decoding: bool,
    /// The two numbers after the tag, whether the constant is that long or not. A text's first is its length.
    pub(super) operands: [u16; 2],
    pub(super) offset: u32,
}

impl<'a> Pool<'a> {
    /// `cursor` stands at the count of `file`'s constants, and moves past them.
    pub(super) fn read(file: &'a [u8], cursor: &mut Cursor<'a>) -> Result<Self> {
        let count @ 1.. = usize::from(cursor.u16()?) else { return Err(cursor.damaged("the count of constants is 0")) };
        let (mut entries, end) = index(file, cursor.offset(), count)?;
        cursor.bytes(end - cursor.offset())?;
        let bytes = &file[..end];
        Ok(Self { bytes, ascii: ascii_texts(bytes, &mut entries)?, entries, decoded: OnceLock::new() })
    }

    #[inline]
    pub(super) fn entry(&self, index: u16, tag: u8) -> Result<&Entry> {
        self.entries.get(usize::from(index)).filter(|entry| entry.tag == tag).ok_or_else(|| wrong_constant(index))
    }

    #[inline]
    pub(super) fn text(&self, index: u16) -> Result<&str> {
        let entry = self.entry(index, tag::UTF8)?;
        Ok(if entry.needs_decoding { self.decoded_text(index) } else { &self.ascii[entry.text()] })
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
    /// Where the contents of a text lie in the file.
    #[inline]
    pub(super) fn text(&self) -> std::ops::Range<usize> {
        let start = self.offset as usize + TEXT_HEADER;
        start..start + usize::from(self.operands[0])
    }
}

/// The entries of a pool that starts at `at`, and its end.
fn index(file: &[u8], mut at: usize, count: usize) -> Result<(Vec<Entry>, usize)> {
    // Each constant takes at least three bytes, whatever the count claims.
    let mut entries = Vec::with_capacity(count.min(file.len() / 3));
    entries.push(Entry::default());
    while entries.len() < count {
        // A whole file goes on after its last constant.
        let (Some(&[tag, a, b, c, d]), Ok(offset)) = (file.get(at..at + 5), u32::try_from(at)) else {
            return Err(ClassError::damaged_at("the constant pool ends early", file.len()));
        };
        let Some(&size @ 1..) = SIZES.get(usize::from(tag)) else {
            return Err(ClassError::damaged_at(format_args!("{tag} is no kind of constant"), at));
        };
        let operands = [[a, b], [c, d]].map(u16::from_be_bytes);
        let is_suspect = operands.contains(&0) || tag == tag::METHOD_HANDLE;
        if is_suspect && !can_be_resolved(tag, [a, b, c, d]) {
            return Err(ClassError::damaged_at("a constant refers to nothing", at));
        }
        entries.push(Entry { tag, needs_decoding: false, operands, offset });
        at += usize::from(size) + usize::from(std::hint::select_unpredictable(tag == tag::UTF8, operands[0], 0));
        if let tag::LONG | tag::DOUBLE = tag {
            entries.push(Entry { offset: offset.saturating_add(4), ..Entry::default() });
        }
    }
    if entries.len() != count {
        Err(ClassError::damaged("the last constant overruns the pool"))
    } else {
        Ok((entries, at))
    }
}

/// No constant has the index 0, and there are nine kinds of method handle.
#[cold]
fn can_be_resolved(tag: u8, operands: [u8; 4]) -> bool {
    use tag::*;
    match (tag, operands) {
        (METHOD_HANDLE, [kind, high, low, _]) => (1..=9).contains(&kind) && [high, low] != [0, 0],
        (CLASS..=NAME_AND_TYPE | METHOD_TYPE | MODULE | PACKAGE, [0, 0, ..]) => false,
        (FIELD..=NAME_AND_TYPE | DYNAMIC | INVOKE_DYNAMIC, [.., 0, 0]) => false,
        _ => true,
    }
}

/// Marks the texts that are not ASCII, and fails if one is not modified UTF-8 either.
fn ascii_texts(pool: &[u8], entries: &mut [Entry]) -> Result<String> {
    const BLANK: u8 = b' ';
    // With room for four bytes after the last tag.
    let mut ascii = [pool, &[BLANK; 4]].concat();
    ascii[..entries.get(1).map_or(pool.len(), |first| first.offset as usize)].fill(BLANK);
    for entry in &entries[1..] {
        if let Some(operands) = ascii[entry.offset as usize + 1..].first_chunk_mut() {
            let kept = FOLLOWING_BYTES[usize::from(entry.tag)];
            *operands = (u32::from_le_bytes(*operands) & kept | u32::from_le_bytes([BLANK; 4]) & !kept).to_le_bytes();
        }
    }
    if !is_plain(&ascii) {
        for entry in entries.iter_mut().filter(|entry| entry.tag == tag::UTF8 && !is_plain(&pool[entry.text()])) {
            let invalid = |_| ClassError::damaged_at("a text is not modified UTF-8", entry.offset as usize);
            MStr::from_mutf8(&pool[entry.text()]).map_err(invalid)?;
            ascii[entry.text()].fill(BLANK);
            entry.needs_decoding = true;
        }
    }
    String::from_utf8(ascii).map_err(ClassError::damaged)
}

/// Whether it is ASCII without a zero, which modified UTF-8 never has. It does not stop early, and so is vectorized.
fn is_plain(bytes: &[u8]) -> bool {
    bytes.iter().fold(0, |highest, byte| byte.wrapping_sub(1).max(highest)) < 0x7F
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
        assert_eq!(pool.bytes.len(), file.len() - 8);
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
        for text in [&b"\x01\0\x01\0"[..], b"\x01\0\x01\xC3", b"\x01\0\x04\xF0\x9F\x98\x80"] {
            assert!(fault(2, &[text]).contains("not modified UTF-8"));
        }
    }
}
