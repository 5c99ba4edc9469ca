//! The encoding of a source file, by the name that its compiler was given.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// Java's names that are neither a label of the Encoding Standard nor the number of a Windows code page.
const JAVA_NAMES: [(&str, &str); 12] = [
    ("utf-16", "utf-16be"),
    ("unicodebig", "utf-16be"),
    ("unicodebigunmarked", "utf-16be"),
    ("unicodelittle", "utf-16le"),
    ("unicodelittleunmarked", "utf-16le"),
    ("8859-1", "iso-8859-1"),
    ("iso8859-15-fdis", "iso-8859-15"),
    ("euc-cn", "gbk"),
    ("eucjp", "euc-jp"),
    ("euckr", "euc-kr"),
    ("tis620", "tis-620"),
    ("macroman", "macintosh"),
];

/// ISO-8859-1 is read as its superset windows-1252, which has a character for every byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("sources in `{0}` cannot be read; known are names such as UTF-8, ISO-8859-1, Cp1252 and MS932")]
#[diagnostic(code(nullrtc::sources::encoding))]
pub struct UnknownEncoding(String);

impl Default for Encoding {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let labelled = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let dashed = name.to_ascii_lowercase().replace('_', "-");
        let plain = dashed.trim_start_matches("x-");
        let renamed = JAVA_NAMES.iter().find(|(java, _)| *java == plain).map_or(name, |(_, label)| label);
        let page = ["ms", "cp", "windows-", "mswin-"].iter().find_map(|it| plain.strip_prefix(it)?.parse().ok());
        let found = [renamed, plain].into_iter().find_map(labelled);
        found.or_else(|| codepage::to_encoding_no_replacement(page?)).map(Self).ok_or(UnknownEncoding(name.into()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl Encoding {
    /// Java's `UTF-16` leaves the order of bytes to a mark at the start of each file.
    pub(crate) fn of_file(self, bytes: &[u8]) -> Self {
        let marked = encoding_rs::Encoding::for_bom(bytes).filter(|_| self.0 == UTF_16BE);
        marked.map_or(self, |(encoding, _)| Self(encoding))
    }

    /// The text, and whether some bytes were no character and became U+FFFD.
    pub(crate) fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        self.0.decode_without_bom_handling(bytes)
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        // The library only reads UTF-16.
        match self.0 {
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it => it.encode(text).0.into(),
        }
    }

    /// For each offset in the decoded text, and for its end, the offset in `bytes`. Encoding the text again would not
    /// do: MS932 has two codes for some characters.
    pub(crate) fn byte_offsets(self, bytes: &[u8]) -> Vec<usize> {
        let (mut decoder, mut offsets, mut room) = (self.0.new_decoder_without_bom_handling(), vec![0], [0; 32]);
        for (at, byte) in bytes.iter().enumerate() {
            let (_, _, written, _) = decoder.decode_to_utf8(&[*byte], &mut room, at + 1 == bytes.len());
            // A byte may end a broken sequence, and be a character of its own.
            offsets.extend((1..=written).map(|count| at + usize::from(count == written)));
        }
        offsets
    }
}
