//! Splits code into basic blocks, and orders them so that each comes after a predecessor.
//!
//! A block lies wholly inside or outside each exception range. Inside one, a store to a local ends the block, so
//! that a handler sees the locals that the block started with.

use std::ops::Range;

use nullrtc_classfile::Code;

use super::outline::Outline;

/// Following a method costs about its edges times the size of its frame. Real code stays below a tenth of this.
const MOST_WORK: usize = 1 << 24;
const UNREACHED: u16 = u16::MAX;

/// Reused from method to method, for its buffers.
#[derive(Default)]
pub(super) struct Blocks {
    /// In the order of the code.
    pub(super) all: Vec<RawBlock>,
    /// The blocks that can be reached, in reverse postorder.
    pub(super) order: Vec<u16>,
    /// For each block in turn: those that it can go on to, and then those that catch for it, each ascending.
    pub(super) successors: Vec<u16>,
    /// By offset, the block that starts there. Elsewhere it is stale.
    starting_at: Vec<u16>,
    /// Pairs of a block and a handler, sorted.
    catches: Vec<(u16, u16)>,
    /// Blocks, each with the end of the successors that are still to be visited.
    trail: Vec<(u16, u32)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct RawBlock {
    pub(super) start: u16,
    pub(super) end: u16,
    /// Its place in `order`.
    pub(super) rank: u16,
    /// Whether an edge comes from itself or from later in `order`.
    pub(super) is_loop_head: bool,
    is_on_trail: bool,
    /// Where in `successors` its plain ones start, where its handlers do, and where they end.
    successors: [u32; 3],
}

impl RawBlock {
    pub(super) fn plain_successors(&self) -> Range<usize> {
        self.successors[0] as usize..self.successors[1] as usize
    }

    pub(super) fn handlers(&self) -> Range<usize> {
        self.successors[1] as usize..self.successors[2] as usize
    }
}

impl Blocks {
    /// Returns false, with no block in `order`, if the code is too tangled to follow.
    pub(super) fn split(&mut self, code: &Code, outline: &Outline) -> bool {
        self.all.clear();
        self.order.clear();
        self.starting_at.resize(self.starting_at.len().max(code.bytes.len() + 1), 0);
        let mut start = 0;
        outline.for_each_end(|end| {
            self.all.push(RawBlock { start, end, rank: UNREACHED, ..RawBlock::default() });
            self.starting_at[usize::from(end)] = self.all.len() as u16;
            start = end;
        });
        let frame_size = (outline.stores.len() + usize::from(code.max_stack)).max(16);
        let dead_ends = outline.exits.iter().filter(|exit| !exit.falls_through).count();
        let plain_edges = self.all.len() - dead_ends + outline.targets.len();
        let followable = self.find_catches(code, |edges| (plain_edges + edges).saturating_mul(frame_size) <= MOST_WORK);
        if followable {
            self.connect(outline);
            self.sort();
        }
        followable
    }

    /// Stops as soon as the number of edges no longer `fits`.
    fn find_catches(&mut self, code: &Code, fits: impl Fn(usize) -> bool) -> bool {
        self.catches.clear();
        for handler in code.handlers() {
            let [first, end, target] = [handler.start, handler.end, handler.target]
                .map(|offset| self.starting_at[code.bytes.len().min(offset.into())]);
            self.catches.extend((first..end).map(|from| (from, target)));
            if !fits(self.catches.len()) {
                return false;
            }
        }
        self.catches.sort_unstable();
        self.catches.dedup();
        fits(self.catches.len())
    }

    fn connect(&mut self, outline: &Outline) {
        let (successors, count) = (&mut self.successors, self.all.len() as u16);
        let (mut exits, mut catches) = (outline.exits.as_slice(), self.catches.as_slice());
        let block_at = |&offset: &u16| self.starting_at[usize::from(offset)];
        successors.clear();
        for (next, block) in (1..=count).zip(&mut self.all) {
            let first = successors.len();
            let (mut falls_through, mut targets) = (next < count, &[][..]);
            if let [exit, later @ ..] = exits
                && exit.offset < block.end
            {
                falls_through &= exit.falls_through;
                targets = &outline.targets[exit.targets.start as usize..exit.targets.end as usize];
                exits = later;
            }
            match (targets, falls_through) {
                ([], true) => successors.push(next),
                ([], false) => {}
                ([target], true) if block_at(target) != next => {
                    successors.extend([next.min(block_at(target)), next.max(block_at(target))])
                }
                ([target], _) => successors.push(block_at(target)),
                (cases, _) => {
                    let mut cases = Vec::from_iter(cases.iter().map(block_at));
                    cases.sort_unstable();
                    cases.dedup();
                    successors.extend(cases);
                }
            }
            let first_handler = successors.len();
            while let [(from, handler), later @ ..] = catches
                && *from < next
            {
                successors.push(*handler);
                catches = later;
            }
            block.successors = [first, first_handler, successors.len()].map(|at| at as u32);
        }
    }

    /// The last successor is visited first, so that the order stays close to that of the code.
    fn sort(&mut self) {
        let (mut current, mut unvisited) = (0, self.enter(0));
        loop {
            let block = &mut self.all[usize::from(current)];
            if unvisited == block.successors[0] {
                block.is_on_trail = false;
                self.order.push(current);
                let Some(earlier) = self.trail.pop() else { break };
                (current, unvisited) = earlier;
                continue;
            }
            unvisited -= 1;
            let next = self.successors[unvisited as usize];
            let block = &mut self.all[usize::from(next)];
            block.is_loop_head |= block.is_on_trail;
            if block.rank == UNREACHED {
                self.trail.push((current, unvisited));
                (current, unvisited) = (next, self.enter(next));
            }
        }
        self.order.reverse();
        for (rank, &block) in self.order.iter().enumerate() {
            self.all[usize::from(block)].rank = rank as u16;
        }
    }

    /// Returns the end of its successors.
    fn enter(&mut self, block: u16) -> u32 {
        let block = &mut self.all[usize::from(block)];
        (block.rank, block.is_on_trail) = (0, true);
        block.successors[2]
    }
}
