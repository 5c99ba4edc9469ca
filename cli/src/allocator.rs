//! The system's allocator, behind a stack of free small blocks for each thread and size.
//!
//! Each class makes about a hundred small allocations and frees them together. The system's allocator is slow at that, and
//! faster ones take half as much memory again, all of which a short process has to fault in. Here the block that was
//! freed last, and so is still in the cache, goes out first. `docs/performance.md` has the gain.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

const ALIGNMENT: usize = 8;
/// Up to 1 KiB. Keeping larger blocks gains nothing.
const SIZES: usize = 20;
const DEEPEST_STACK: usize = 127;

pub(crate) struct Recycler;

/// Blocks that `System` gave for one layout, and that nobody uses.
struct Stack {
    depth: Cell<usize>,
    blocks: [Cell<*mut u8>; DEEPEST_STACK],
}

struct Stacks([Stack; SIZES]);

thread_local! {
    // The standard library guarantees that this allocates nothing from the global allocator.
    static STACKS: Stacks = const {
        Stacks([const { Stack { depth: Cell::new(0), blocks: [const { Cell::new(ptr::null_mut()) }; _] } }; _])
    };
}

/// Sizes count in steps of 16 bytes, less the 8 that the system's allocator adds. Past 8 steps, there are four sizes
/// to each doubling.
#[derive(Clone, Copy, PartialEq)]
struct Size(usize);

impl Size {
    /// The least that covers `layout`, unless that is too large for any stack.
    #[inline]
    fn of(layout: Layout) -> Option<Self> {
        let steps = (layout.size() + 7) / 16;
        let doublings = (steps | 4).ilog2() as usize - 2;
        Some(Self(4 * doublings + (steps >> doublings))).filter(|size| size.0 < SIZES && layout.align() <= ALIGNMENT)
    }

    #[inline]
    fn layout(self) -> Layout {
        let doublings = (self.0 / 4).saturating_sub(1);
        let bytes = 16 * ((self.0 - 4 * doublings + 1) << doublings) - 8;
        // SAFETY: the alignment is a power of two, and no size comes near `isize::MAX`.
        unsafe { Layout::from_size_align_unchecked(bytes, ALIGNMENT) }
    }
}

// SAFETY: every block comes from `System`, with the layout of its `Size` if it has one, which covers each layout of
// that `Size`. A block is on one stack or with one owner, and `System` takes it back from any thread.
unsafe impl GlobalAlloc for Recycler {
    // Inlined into every caller, these two crowd the instruction cache.
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let size = Size::of(layout);
        let recycled = size.and_then(|size| STACKS.try_with(|stacks| stacks.pop(size)).ok()?);
        // SAFETY: neither layout is empty.
        recycled.unwrap_or_else(|| unsafe { System.alloc(size.map_or(layout, Size::layout)) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let size = Size::of(layout);
        if !size.is_some_and(|size| STACKS.try_with(|stacks| stacks.push(size, block)) == Ok(true)) {
            // SAFETY: the caller gives up a block that `alloc` made for `layout`.
            unsafe { System.dealloc(block, size.map_or(layout, Size::layout)) };
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the layout is not empty, and a block from `alloc` has room for it.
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

impl Stacks {
    #[inline]
    fn pop(&self, size: Size) -> Option<*mut u8> {
        let Stack { depth, blocks } = &self.0[size.0];
        let block = blocks.get(depth.get().wrapping_sub(1))?;
        depth.set(depth.get() - 1);
        Some(block.get())
    }

    /// Returns false if the stack is full.
    #[inline]
    fn push(&self, size: Size, block: *mut u8) -> bool {
        let Stack { depth, blocks } = &self.0[size.0];
        let Some(top) = blocks.get(depth.get()) else { return false };
        top.set(block);
        depth.set(depth.get() + 1);
        true
    }
}

impl Drop for Stacks {
    fn drop(&mut self) {
        for size in (0..SIZES).map(Size) {
            while let Some(block) = self.pop(size) {
                // SAFETY: it came from `System` with this layout.
                unsafe { System.dealloc(block, size.layout()) };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_covers_each_of_its_layouts_and_wastes_little() {
        let sized = (1..1 << 20).map_while(|bytes| Some((bytes, Size::of(Layout::array::<u8>(bytes).ok()?)?)));
        let largest =
            sized.inspect(|&(bytes, size)| assert!((bytes..bytes * 5 / 4 + 16).contains(&size.layout().size())));
        assert_eq!(largest.count(), 1024 - 8);
    }

    #[test]
    fn the_block_that_was_freed_last_goes_out_first() {
        let [first, second] = [vec![1_u8; 41], vec![2; 48]];
        let addresses = [second.as_ptr(), first.as_ptr()];
        drop((first, second));
        let again = [vec![3_u8; 44], vec![4; 47]];
        assert_eq!(again.each_ref().map(|block| block.as_ptr()), addresses);
    }

    #[test]
    fn blocks_keep_their_contents_as_they_grow_shrink_and_change_threads() {
        let mut blocks = Vec::from_iter((0..4 * DEEPEST_STACK).map(|index| vec![index as u8; 16]));
        for seed in 0..20 {
            let mut random = fastrand::Rng::with_seed(seed);
            let resize_all = || {
                for (index, block) in blocks.iter_mut().enumerate() {
                    assert!(block.iter().all(|&byte| byte == index as u8));
                    let most = 1 << random.u32(..13);
                    block.resize(random.usize(..most), index as u8);
                    block.shrink_to_fit();
                }
            };
            std::thread::scope(|scope| scope.spawn(resize_all).join().unwrap());
        }
    }

    #[test]
    fn a_recycled_block_is_cleared_on_request() {
        for size in [1, 100, 1016, 1017, 1 << 20] {
            drop(std::hint::black_box(vec![0xFF_u8; size]));
            assert!(std::hint::black_box(vec![0_u8; size]).iter().all(|&byte| byte == 0));
        }
    }

    #[test]
    fn a_wide_alignment_is_kept() {
        #[repr(align(64))]
        struct Line(#[expect(dead_code)] u8);
        drop(Vec::from_iter((0..50).map(|_| vec![0_u8; 64])));
        let lines = Vec::from_iter((0..50).map(|_| Box::new(Line(1))));
        assert!(lines.iter().all(|line| std::hint::black_box(ptr::from_ref(&**line).addr()) % 64 == 0));
    }
}
