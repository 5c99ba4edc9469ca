//! Fresh memory, cut from chunks that all threads share.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

/// The size of a huge page, which costs one fault and one entry of the TLB where small pages cost 512.
const CHUNK: usize = 2 << 20;
const LAYOUT: Layout = match Layout::from_size_align(CHUNK, CHUNK) {
    Ok(layout) => layout,
    Err(_) => panic!("a chunk's size is a power of two"),
};

/// Where the unused part of the newest chunk starts. A chunk is aligned to its size, so this also tells where it ends.
static UNUSED: AtomicPtr<u8> = AtomicPtr::new(ptr::null_mut());

/// Each piece starts where the one before it ends, or at the start of a chunk.
pub(super) fn cut(bytes: usize) -> Option<NonNull<u8>> {
    debug_assert!((1..CHUNK).contains(&bytes));
    loop {
        let unused = UNUSED.load(Acquire);
        let fits = bytes <= unused.addr().wrapping_neg() % CHUNK;
        let piece = if fits { unused } else { new_chunk()?.as_ptr() };
        match UNUSED.compare_exchange(unused, piece.wrapping_add(bytes), AcqRel, Acquire) {
            Ok(_) => return NonNull::new(piece),
            Err(_) if fits => {}
            // SAFETY: another thread was faster, and has not seen this chunk.
            Err(_) => unsafe { System.dealloc(piece, LAYOUT) },
        }
    }
}

fn new_chunk() -> Option<NonNull<u8>> {
    // SAFETY: the layout is not empty.
    let chunk = NonNull::new(unsafe { System.alloc(LAYOUT) })?;
    // SAFETY: the chunk is ours, and this advice changes no contents. A kernel without huge pages refuses it.
    #[cfg(target_os = "linux")]
    let _ = unsafe { rustix::mm::madvise(chunk.as_ptr().cast(), CHUNK, rustix::mm::Advice::LinuxHugepage) };
    Some(chunk)
}
