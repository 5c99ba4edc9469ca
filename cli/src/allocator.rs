//! An allocator for millions of small allocations, most of which last only while one Java class is in flight.
//!
//! The system's allocator is slow at that, and the fast general ones take twice the memory, all of which a short
//! process has to fault in. Here the block that was freed last, and so is still in the cache, goes out first. A block of
//! up to 64 KiB keeps its size for good; larger ones are left to the system. `docs/performance.md` has the gain.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

mod depot;
mod heap;
mod size;
mod spin_lock;

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;

use heap::Heap;
use size::Size;

pub(crate) struct Recycler;

// SAFETY: a layout with a `Size` gets a block of that size, which covers it and has one owner until it is freed.
// `System` serves all other layouts.
unsafe impl GlobalAlloc for Recycler {
    // Inlined into every caller, these two crowd the instruction cache.
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match Size::of(layout) {
            Some(size) => Heap::with(|heap| heap.take(size)),
            // SAFETY: the caller vouches for the layout.
            None => unsafe { System.alloc(layout) },
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up a block that `alloc` made for `layout`.
        unsafe {
            match Size::of(layout) {
                Some(size) => Heap::with(|heap| heap.give_back(size, block)),
                None => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller vouches for the layout, and a block from `alloc` has room for it.
        unsafe {
            // The system knows which large blocks are fresh, and need no clearing.
            if Size::of(layout).is_none() {
                return System.alloc_zeroed(layout);
            }
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller vouches for the block and for the new size, and the two blocks are distinct.
        unsafe {
            let new_layout = Layout::from_size_align_unchecked(new_size, layout.align());
            match (Size::of(layout), Size::of(new_layout)) {
                (None, None) => return System.realloc(block, layout, new_size),
                (old, new) if old == new => return block,
                _ => {}
            }
            let moved = self.alloc(new_layout);
            if !moved.is_null() {
                ptr::copy_nonoverlapping(block, moved, layout.size().min(new_size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests;
