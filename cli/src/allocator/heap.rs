//! A thread's free blocks: at most two batches of each size. With one, a thread could go to the depot for every block.

use std::cell::Cell;
use std::ptr::{self, NonNull};

use super::depot::{self, Free, Link};
use super::size::Size;

thread_local! {
    // The standard library guarantees that this allocates nothing from the global allocator.
    static HEAP: Heap = const { Heap::new() };
}

pub(super) struct Heap([Batches; Size::COUNT]);

struct Batches {
    open: Cell<Link>,
    /// How many more blocks the open batch takes. It starts at 0, so that the first use opens one.
    room: Cell<usize>,
    full: Cell<Link>,
}

impl Heap {
    const fn new() -> Self {
        Self([const { Batches { open: Cell::new(None), room: Cell::new(0), full: Cell::new(None) } }; _])
    }

    #[inline]
    pub(super) fn with<T>(work: impl Fn(&Self) -> T + Copy) -> T {
        HEAP.try_with(work).unwrap_or_else(move |_| Self::with_temporary(work))
    }

    /// A thread may still allocate after its own heap is dropped.
    #[cold]
    #[inline(never)]
    pub(super) fn with_temporary<T>(work: impl Fn(&Self) -> T) -> T {
        work(&Self::new())
    }

    /// Null if memory has run out.
    #[inline]
    pub(super) fn take(&self, size: Size) -> *mut u8 {
        let batches = &self.0[size.index()];
        let Some(block) = batches.open.get().or_else(|| batches.refill(size)) else { return ptr::null_mut() };
        // SAFETY: the block is free, so it starts with a link.
        batches.open.set(unsafe { block.as_ref() }.next);
        batches.room.update(|room| room + 1);
        block.as_ptr().cast()
    }

    /// # Safety
    /// Some heap gave out `block` for `size`, and nobody uses it any more.
    #[inline]
    pub(super) unsafe fn give_back(&self, size: Size, block: *mut u8) {
        let (batches, block) = (&self.0[size.index()], block.cast::<Free>());
        if batches.room.get() == 0 {
            batches.make_room(size);
        }
        batches.room.update(|room| room - 1);
        // SAFETY: every block has the room and the alignment for its links.
        unsafe { block.write(Free { next: batches.open.replace(NonNull::new(block)), next_batch: None }) };
    }
}

impl Batches {
    /// The first block of the next batch to open.
    #[cold]
    #[inline(never)]
    fn refill(&self, size: Size) -> Link {
        let (first, len) = self.full.take().map(|full| (full, size.batch_len())).or_else(|| depot::take(size))?;
        self.room.set(size.batch_len() - len);
        Some(first)
    }

    #[cold]
    #[inline(never)]
    fn make_room(&self, size: Size) {
        // SAFETY: it is a batch of this size, and leaves this heap.
        unsafe { depot::put(size, self.full.replace(self.open.take())) };
        self.room.set(size.batch_len());
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        for (size, Batches { open, full, .. }) in Size::all().zip(&self.0) {
            // SAFETY: both are batches of this size, and leave this heap.
            [open, full].into_iter().for_each(|batch| unsafe { depot::put(size, batch.take()) });
        }
    }
}
