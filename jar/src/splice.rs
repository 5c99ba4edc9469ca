//! Finds the part of an entry's old deflate stream that its new contents can keep, bit for bit.
//!
//! Half of a class is its constant pool, and rewriting changes only the count before it and what follows it. The part
//! that is kept needs no deflating, and stays as small as the jar's maker packed it.

use std::ops::Range;

/// The contents may change within so many leading bytes. A class's count of constants ends here.
pub(crate) const HEAD: usize = 10;
/// Less is not worth the header of a second block.
const LEAST_KEPT: usize = 256;

/// A deflate stream of one block. Places in it count bits.
#[derive(Debug, Default)]
pub(crate) struct Stream {
    pub(crate) packed: Vec<u8>,
    pub(crate) header_end: usize,
    /// Ascending, and all past the head.
    pub(crate) seams: Vec<Seam>,
    pub(crate) end_of_block: Range<usize>,
    /// For each byte of the head, the place in the contents of the first match that copies it.
    pub(crate) first_copies: [Option<u32>; HEAD],
}

/// A place between two symbols.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seam {
    pub(crate) unpacked: u32,
    pub(crate) packed_bits: u32,
}

/// A block that stands for a range of the new contents, once the bytes before that are written.
pub(crate) struct KeptBlock<'s> {
    pub(crate) covers: Range<usize>,
    pub(crate) packed: &'s [u8],
    /// The bits of its header but for the mark of a last block, of its symbols, and of its end.
    pub(crate) parts: [Range<usize>; 3],
}

impl Stream {
    /// A match at `to` copies `length` bytes that start in the head.
    #[cold]
    pub(crate) fn note_copy(&mut self, from: usize, length: usize, to: usize) {
        for first_copy in self.first_copies.iter_mut().skip(from).take(length) {
            first_copy.get_or_insert(to as u32);
        }
    }

    /// `old` is what this stream inflates to.
    pub(crate) fn keep_for(&self, old: &[u8], new: &[u8]) -> Option<KeptBlock<'_>> {
        let ((old_head, old_rest), (new_head, new_rest)) = (old.split_at_checked(HEAD)?, new.split_at_checked(HEAD)?);
        let changed = (0..HEAD).filter(|&at| old_head[at] != new_head[at]);
        let spoilt = changed.filter_map(|at| self.first_copies[at]).map(|at| at as usize);
        let end = spoilt.fold(HEAD + common_prefix(old_rest, new_rest), usize::min);

        let usable = &self.seams[..self.seams.partition_point(|seam| seam.unpacked as usize <= end)];
        let (first, last) = (usable.first()?, usable.last()?);
        let covers = first.unpacked as usize..last.unpacked as usize;
        let symbols = first.packed_bits as usize..last.packed_bits as usize;
        let parts = [1..self.header_end, symbols, self.end_of_block.clone()];
        (covers.len() >= LEAST_KEPT).then_some(KeptBlock { covers, packed: &self.packed, parts })
    }
}

/// Rounded down to whole chunks, which compare much faster than bytes.
fn common_prefix(old: &[u8], new: &[u8]) -> usize {
    const CHUNK: usize = 32;
    let (old, new) = (old.as_chunks::<CHUNK>().0, new.as_chunks::<CHUNK>().0);
    CHUNK * old.iter().zip(new).take_while(|(old, new)| old == new).count()
}
