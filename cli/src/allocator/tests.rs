//! The tests run under the allocator too, so each `Vec` here uses it.

use std::collections::HashSet;
use std::hint::black_box;
use std::sync::{Barrier, Mutex, mpsc};
use std::thread;

use super::*;

#[test]
fn a_size_covers_each_of_its_layouts_and_wastes_little() {
    let sized = (1..1 << 20).map_while(|bytes| Some((bytes, Size::of(Layout::array::<u8>(bytes).ok()?)?)));
    let checked = sized.inspect(|&(bytes, size)| assert!((bytes..bytes * 5 / 4 + 16).contains(&size.bytes())));
    assert_eq!(checked.count(), 64 << 10);
    assert!(Size::all().all(|size| size.bytes() % size::STEP == 0));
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
    let resize_all = |blocks: &mut [(u8, Vec<u8>)], seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        for (filler, block) in blocks {
            assert!(block.iter().all(|byte| byte == filler));
            let most = 1 << random.u32(..18);
            block.resize(random.usize(..most), *filler);
            block.shrink_to_fit();
        }
    };
    let mut blocks = Vec::from_iter((0..1000).map(|index| (index as u8, Vec::new())));
    for round in 0..12 {
        thread::scope(|scope| {
            for (blocks, seed) in blocks.chunks_mut(250).zip(4 * round..) {
                scope.spawn(move || resize_all(blocks, seed));
            }
        });
    }
}

#[test]
fn what_another_thread_frees_is_used_again() {
    let (send, receive) = mpsc::sync_channel::<Vec<u8>>(1);
    let freeing = thread::spawn(|| receive.into_iter().for_each(drop));
    let blocks = (0..5000).map(|_| Vec::with_capacity(30_000));
    let addresses = HashSet::<_>::from_iter(blocks.map(|block| (block.as_ptr(), send.send(block).unwrap())));
    drop(send);
    freeing.join().unwrap();
    assert!(addresses.len() < 1000, "{} blocks", addresses.len());
}

#[test]
fn threads_that_take_turns_share_their_blocks() {
    const BURST: usize = 200;
    let addresses = Mutex::new(HashSet::new());
    let all_done = Barrier::new(10);
    let burst = || {
        let mut addresses = addresses.lock().unwrap();
        let blocks = Vec::from_iter((0..BURST).map(|_| Vec::<u8>::with_capacity(20_000)));
        addresses.extend(blocks.iter().map(|block| block.as_ptr().addr()));
        drop(blocks);
        // One small request must not claim all that is free.
        black_box(Vec::from_iter((0..10).map(|_| Vec::<u8>::with_capacity(20_000))));
        drop(addresses);
        all_done.wait();
    };
    thread::scope(|scope| (0..10).for_each(|_| drop(scope.spawn(burst))));
    let count = addresses.into_inner().unwrap().len();
    assert!(count < 3 * BURST, "{count} blocks");
}

#[test]
fn no_block_has_two_owners_while_threads_race_to_the_depot() {
    let race = |owner: u8| {
        for _ in 0..20_000 {
            let blocks = [(); 12].map(|()| {
                let mut block = Vec::with_capacity(60_000);
                block.extend([owner; 32]);
                block
            });
            assert!(black_box(&blocks).iter().all(|block| *block == [owner; 32]));
        }
    };
    thread::scope(|scope| (0..8).for_each(|owner| drop(scope.spawn(move || race(owner)))));
}

#[test]
fn a_temporary_heap_loses_no_block() {
    let size = Size::of(Layout::new::<[u8; 14_000]>()).unwrap();
    let take_and_give_back = |_| {
        let block = Heap::with_temporary(|heap| heap.take(size));
        assert!(!block.is_null());
        // SAFETY: the block is of this size, and unused.
        Heap::with_temporary(|heap| unsafe { heap.give_back(size, block) });
        block
    };
    let addresses = HashSet::<_>::from_iter((0..5000).map(take_and_give_back));
    assert!(addresses.len() < 1000, "{} blocks", addresses.len());
}

#[test]
fn the_blocks_of_a_thread_that_has_ended_are_used_again() {
    let address = || {
        let block = black_box(Vec::<u8>::with_capacity(40_000));
        block.as_ptr().addr()
    };
    let addresses = HashSet::<_>::from_iter((0..500).map(|_| thread::spawn(address).join().unwrap()));
    assert!(addresses.len() < 250, "{} blocks", addresses.len());
}

#[test]
fn a_recycled_block_is_cleared_on_request() {
    for size in [1, 100, 64 << 10, (64 << 10) + 1, 1 << 20] {
        drop(black_box(vec![0xFF_u8; size]));
        assert!(black_box(vec![0_u8; size]).iter().all(|&byte| byte == 0));
    }
}

#[test]
fn a_wide_alignment_is_kept() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code)] [u8; 64]);
    let mixed = Vec::from_iter((0..2000).map(|size| (vec![0_u8; size], Box::new(Line([1; _])))));
    assert!(mixed.iter().all(|(_, line)| black_box(ptr::from_ref(&**line).addr()) % 64 == 0));
}
