//! What all threads share: batches of free blocks, and fresh memory to make more of.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::NonNull;

use super::size::{STEP, Size};
use super::spin_lock::SpinLock;

/// Fresh memory is faulted in a stretch at a time, with one call in place of 64 faults. Huge pages cost more than they
/// save in a virtual machine that hands its free ones back to the host, as it does while a build waits for a compiler.
const STRETCH: usize = 256 << 10;
/// The system pads an aligned request by its alignment, so it is asked for many stretches at a time.
const CHUNK: Layout = match Layout::from_size_align(32 * STRETCH, STRETCH) {
    Ok(layout) => layout,
    Err(_) => panic!("a stretch is a power of two"),
};

pub(super) type Link = Option<NonNull<Free>>;

/// The start of a free block.
pub(super) struct Free {
    pub(super) next: Link,
    /// Of use only in the first block of a batch in the depot.
    pub(super) next_batch: Link,
}
const _: () = assert!(size_of::<Free>() <= STEP);

struct Depot {
    batches: [Link; Size::COUNT],
    /// The part of the newest chunk that is not given out yet.
    fresh: NonNull<u8>,
    fresh_bytes: usize,
}

// SAFETY: the depot owns all that it points to.
unsafe impl Send for Depot {}

static DEPOT: SpinLock<Depot> = SpinLock::new(Depot { batches: [None; _], fresh: NonNull::dangling(), fresh_bytes: 0 });

/// # Safety
/// `batch` is a list of at most [`Size::batch_len`] free blocks of `size`, which the caller gives up.
pub(super) unsafe fn put(size: Size, batch: Link) {
    if let Some(mut first) = batch {
        // SAFETY: the block is the depot's now.
        DEPOT.with(|depot| unsafe { first.as_mut() }.next_batch = depot.batches[size.index()].replace(first));
    }
}

/// A batch and its length. `None` if memory has run out.
pub(super) fn take(size: Size) -> Option<(NonNull<Free>, usize)> {
    // SAFETY: the blocks of a batch are free, and only the taker knows of one that has left the depot.
    unsafe {
        let used = DEPOT.with(|depot| {
            let first = depot.batches[size.index()]?;
            std::mem::replace(&mut depot.batches[size.index()], first.as_ref().next_batch)
        });
        match used {
            Some(first) => Some((first, std::iter::successors(used, |block| block.as_ref().next).count())),
            None => Some((fresh_batch(size)?, size.batch_len())),
        }
    }
}

fn fresh_batch(size: Size) -> Link {
    let bytes = size.batch_len() * size.bytes();
    let start = DEPOT.with(|depot| depot.cut(bytes))?.cast::<Free>();
    #[cfg(target_os = "linux")]
    fault_in_stretch(start.as_ptr().cast(), bytes);
    // SAFETY: the piece has room for the batch. It is aligned, since all pieces before it are multiples of `STEP`.
    (0..size.batch_len()).rev().fold(None, |next, index| unsafe {
        let block = start.byte_add(index * size.bytes());
        block.write(Free { next, next_batch: None });
        Some(block)
    })
}

impl Depot {
    /// `bytes` is far less than a chunk.
    fn cut(&mut self, bytes: usize) -> Option<NonNull<u8>> {
        if self.fresh_bytes < bytes {
            // SAFETY: the layout is not empty.
            (self.fresh, self.fresh_bytes) = (NonNull::new(unsafe { System.alloc(CHUNK) })?, CHUNK.size());
        }
        let piece = self.fresh;
        // SAFETY: so many bytes of the chunk are left.
        (self.fresh, self.fresh_bytes) = (unsafe { piece.add(bytes) }, self.fresh_bytes - bytes);
        Some(piece)
    }
}

/// Faults in the stretch that starts within the `bytes` of a `piece` of a chunk, if any does.
#[cfg(target_os = "linux")]
fn fault_in_stretch(piece: *mut u8, bytes: usize) {
    use rustix::mm::{Advice, madvise};
    let stretch = piece.map_addr(|address| address.next_multiple_of(STRETCH));
    if stretch.addr() < piece.addr() + bytes {
        // SAFETY: a chunk is made of whole stretches, and this advice changes no contents. An old kernel refuses it.
        let _ = unsafe { madvise(stretch.cast(), STRETCH, Advice::LinuxPopulateWrite) };
    }
}
