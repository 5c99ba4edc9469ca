//! A thread's free blocks, and how they reach other threads.
//!
//! There is no lock here, since on some systems a lock allocates.

use std::cell::Cell;
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::chunks;
use super::size::Size;

/// Fresh blocks are cut in runs of about so many bytes.
const RUN: usize = 16 << 10;
/// A thread that frees what others allocate passes the blocks on whenever it has so many bytes of one size.
const MOST_SURPLUS: usize = 256 << 10;

/// The start of a free block.
struct Free {
    next: *mut Free,
}

/// For each size, the blocks that threads have passed on. A thread takes all or none: to take one, it would have to
/// read the link in a block that another thread may have taken meanwhile.
static SPARE: [AtomicPtr<Free>; Size::COUNT] = [const { AtomicPtr::new(ptr::null_mut()) }; _];

thread_local! {
    // The standard library guarantees that this allocates nothing from the global allocator.
    static HEAP: Heap = const { Heap::new() };
}

pub(super) struct Heap([List; Size::COUNT]);

/// Free blocks of one size, which only this list knows of.
struct List {
    first: Cell<*mut Free>,
    /// How many bytes at the front were freed here, and not taken again.
    surplus: Cell<usize>,
}

impl Heap {
    const fn new() -> Self {
        Self([const { List { first: Cell::new(ptr::null_mut()), surplus: Cell::new(0) } }; _])
    }

    #[inline]
    pub(super) fn with<T>(work: impl Fn(&Self) -> T + Copy) -> T {
        HEAP.try_with(work).unwrap_or_else(move |_| Self::with_temporary(work))
    }

    /// A thread may still allocate after its own heap is dropped.
    #[cold]
    #[inline(never)]
    fn with_temporary<T>(work: impl Fn(&Self) -> T) -> T {
        work(&Self::new())
    }

    /// Null if memory has run out.
    #[inline]
    pub(super) fn take(&self, size: Size) -> *mut u8 {
        let list = &self.0[size.index()];
        let Some(block) = NonNull::new(list.first.get()).or_else(|| refill(size)) else { return ptr::null_mut() };
        // SAFETY: the block is free, so it starts with a link.
        list.first.set(unsafe { block.as_ref() }.next);
        list.surplus.set(list.surplus.get().saturating_sub(size.bytes()));
        block.as_ptr().cast()
    }

    /// # Safety
    /// Some heap gave out `block` for `size`, and nobody uses it any more.
    #[inline]
    pub(super) unsafe fn give_back(&self, size: Size, block: *mut u8) {
        let (list, block) = (&self.0[size.index()], block.cast::<Free>());
        // SAFETY: every block has the room and the alignment for a link.
        unsafe { block.write(Free { next: list.first.replace(block) }) };
        list.surplus.set(list.surplus.get() + size.bytes());
        if list.surplus.get() > MOST_SURPLUS {
            // The other half stays, so that a thread does not pass on and take back by turns.
            self.pass_on(size, MOST_SURPLUS / 2);
        }
    }

    /// Moves the first `bytes` of a list to the spare blocks, or all that it has.
    #[cold]
    #[inline(never)]
    fn pass_on(&self, size: Size, bytes: usize) {
        let (list, spare) = (&self.0[size.index()], &SPARE[size.index()]);
        let Some(first) = NonNull::new(list.first.get()) else { return };
        // SAFETY: the blocks are free, and this thread's alone until the exchange succeeds.
        unsafe {
            let blocks = std::iter::successors(Some(first), |block| NonNull::new(block.as_ref().next));
            let last = blocks.take(bytes / size.bytes()).last().unwrap_or(first).as_ptr();
            list.first.set((*last).next);
            list.surplus.set(list.surplus.get().saturating_sub(bytes));
            (*last).next = spare.load(Relaxed);
            while let Err(newer) = spare.compare_exchange_weak((*last).next, first.as_ptr(), Release, Relaxed) {
                (*last).next = newer;
            }
        }
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        Size::all().for_each(|size| self.pass_on(size, usize::MAX));
    }
}

/// A list of the spare blocks, or else of fresh ones.
#[cold]
#[inline(never)]
fn refill(size: Size) -> Option<NonNull<Free>> {
    if let spare @ Some(_) = NonNull::new(SPARE[size.index()].swap(ptr::null_mut(), Acquire)) {
        return spare;
    }
    let count = RUN.div_ceil(size.bytes());
    let run = chunks::cut(count * size.bytes())?.cast::<Free>();
    // SAFETY: the run is fresh, and holds `count` blocks. All sizes are multiples of the alignment, so all runs are too.
    NonNull::new((0..count).rev().fold(ptr::null_mut(), |next, index| unsafe {
        let block = run.byte_add(index * size.bytes());
        block.write(Free { next });
        block.as_ptr()
    }))
}
