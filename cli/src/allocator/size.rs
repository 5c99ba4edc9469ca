//! The sizes that blocks come in: steps of 16 bytes up to 128, then four to each doubling, up to 64 KiB.

use std::alloc::Layout;

/// Every block starts at a multiple of this, and is a multiple of it long.
pub(super) const STEP: usize = 16;
const BATCH_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Size(usize);

impl Size {
    pub(super) const COUNT: usize = 44;

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The least that covers `layout`, if any does.
    #[inline]
    pub(super) fn of(layout: Layout) -> Option<Self> {
        let steps = layout.size().wrapping_sub(1) / STEP;
        let doublings = (steps | 4).ilog2() as usize - 2;
        Some(Self(4 * doublings + (steps >> doublings))).filter(|size| size.0 < Self::COUNT && layout.align() <= STEP)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0
    }

    /// How many blocks move between threads at a time.
    pub(super) fn batch_len(self) -> usize {
        BATCH_BYTES.div_ceil(self.bytes())
    }

    pub(super) fn bytes(self) -> usize {
        let doublings = (self.0 / 4).saturating_sub(1);
        STEP * ((self.0 - 4 * doublings + 1) << doublings)
    }
}
