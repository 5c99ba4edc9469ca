//! Changes to the text of a file.

use std::ops::Range;

use crate::file::SourceFile;

/// `text` takes the place of `start..end`, which are offsets in [`SourceFile::text`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub start: usize,
    pub end: usize,
    pub text: String,
}

impl Edit {
    pub(crate) fn insertion(offset: usize, text: String) -> Self {
        Self { start: offset, end: offset, text }
    }
}

impl SourceFile {
    /// Its bytes after the edits. Every other byte stays as it is.
    pub fn edited<'e>(&self, edits: impl IntoIterator<Item = &'e Edit>) -> Vec<u8> {
        let (offsets, mut changed) = (self.encoding.byte_offsets(&self.bytes), Vec::new());
        for (kept, new) in pieces(0..self.text.len(), edits) {
            changed.extend(&self.bytes[offsets[kept.start]..offsets[kept.end]]);
            changed.extend(self.encoding.encode(new));
        }
        changed
    }

    /// The text at `part` after the edits, which lie within it.
    pub(crate) fn edited_text<'e>(&self, part: Range<usize>, edits: impl IntoIterator<Item = &'e Edit>) -> String {
        pieces(part, edits).into_iter().flat_map(|(kept, new)| [&self.text[kept], new]).collect()
    }
}

/// Each stretch that stays, and the new text after it.
fn pieces<'e>(part: Range<usize>, edits: impl IntoIterator<Item = &'e Edit>) -> Vec<(Range<usize>, &'e str)> {
    let (mut edits, mut pieces, mut done) = (Vec::from_iter(edits), Vec::new(), part.start);
    edits.sort_by_key(|edit| (edit.start, edit.end));
    for edit in edits {
        pieces.push((done..edit.start.max(done), edit.text.as_str()));
        done = edit.end.max(done);
    }
    pieces.push((done..part.end.max(done), ""));
    pieces
}
