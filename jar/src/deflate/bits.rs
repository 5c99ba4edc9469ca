//! Packs bits into bytes, the lowest first.

use std::ops::Range;

use super::Buffer;

#[derive(Clone, Copy, Default)]
pub(super) struct Bits {
    pub(super) value: u32,
    pub(super) count: u32,
}

impl Bits {
    pub(super) fn then(self, value: u32, count: u32) -> Self {
        Self { value: self.value | value << self.count, count: self.count + count }
    }
}

/// Must be drained before it has 64 KiB.
pub(super) struct BitWriter<'b> {
    bytes: &'b mut Buffer,
    end: u16,
    held: u64,
    held_count: u32,
}

impl<'b> BitWriter<'b> {
    pub(super) fn new(bytes: &'b mut Buffer) -> Self {
        Self { bytes, end: 0, held: 0, held_count: 0 }
    }

    /// Up to 56 bits can be held, until the next flush.
    pub(super) fn hold(&mut self, bits: Bits) {
        self.held |= u64::from(bits.value) << self.held_count;
        self.held_count += bits.count;
    }

    pub(super) fn put(&mut self, bits: Bits) {
        self.hold(bits);
        self.flush();
    }

    pub(super) fn flush(&mut self) {
        self.bytes[self.end.into()..][..size_of::<u64>()].copy_from_slice(&self.held.to_le_bytes());
        self.end += (self.held_count / 8) as u16;
        self.held >>= self.held_count & !7;
        self.held_count %= 8;
    }

    /// A range of the bits in `bytes`.
    #[inline(always)]
    pub(super) fn copy(&mut self, bytes: &[u8], Range { mut start, end }: Range<usize>) {
        const AT_ONCE: u32 = 56;
        while start + AT_ONCE as usize <= end
            && let Some(&word) = bytes.get(start / 8..).and_then(<[u8]>::first_chunk)
        {
            self.held |= (u64::from_le_bytes(word) >> (start % 8) & ((1 << AT_ONCE) - 1)) << self.held_count;
            self.put(Bits { value: 0, count: AT_ONCE });
            start += AT_ONCE as usize;
        }
        while start < end {
            let count = (8 - start % 8).min(end - start);
            self.put(Bits {
                value: u32::from(bytes[start / 8] >> (start % 8)) & ((1 << count) - 1),
                count: count as u32,
            });
            start += count;
        }
    }

    pub(super) fn drain_into(&mut self, stream: &mut Vec<u8>) {
        stream.extend_from_slice(&self.bytes[..std::mem::take(&mut self.end).into()]);
    }

    /// Pads the last byte.
    pub(super) fn finish(mut self, stream: &mut Vec<u8>) {
        self.put(Bits { value: 0, count: 7 });
        self.drain_into(stream);
    }
}
