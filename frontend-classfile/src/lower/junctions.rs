//! Carries frames along edges, and joins them where paths meet.

use std::ops::Range;

use nullrtc_classfile::{ClassError, Result};
use nullrtc_ir::{BlockId, Edge, EdgeId, EdgeKind, Id, Merge, Value, ValueId};

use super::frame::Slot;
use super::method::{Lowering, Scratch};

/// Reused from method to method, for its buffers.
#[derive(Default)]
pub(super) struct Junctions {
    /// The frames that edges carry, end to end.
    saved: Vec<Slot>,
    arrivals: Vec<Arrival>,
    /// By block.
    entrances: Vec<Entrance>,
    /// The merged values of loop heads, which the edges back to them still feed, with their places in the frame.
    open_merges: Vec<(usize, ValueId)>,
    /// The arrivals at the block being entered, the latest first.
    meeting: Vec<Arrival>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct SavedFrame {
    start: u32,
    length: u32,
}

/// A frame that waits for its block, linked to the one that came before it.
#[derive(Clone, Copy, Default)]
struct Arrival {
    edge: EdgeId,
    frame: SavedFrame,
    earlier: Option<u32>,
}

#[derive(Clone, Default)]
struct Entrance {
    latest_arrival: Option<u32>,
    open_merges: Range<u32>,
}

impl Junctions {
    pub(super) fn start(&mut self, blocks: usize) {
        self.saved.clear();
        self.arrivals.clear();
        self.open_merges.clear();
        self.entrances.clear();
        self.entrances.resize(blocks, Entrance::default());
    }

    /// Whether an extreme method has made it too large to keep.
    pub(super) fn is_oversized(&self) -> bool {
        self.saved.capacity() > 1 << 18
    }

    pub(super) fn save(&mut self, slots: impl Iterator<Item = Slot>) -> SavedFrame {
        let start = self.saved.len();
        self.saved.extend(slots);
        SavedFrame { start: start as u32, length: (self.saved.len() - start) as u32 }
    }

    fn slots(&self, frame: SavedFrame) -> &[Slot] {
        &self.saved[frame.start as usize..][..frame.length as usize]
    }
}

impl Lowering<'_, '_> {
    pub(super) fn add_edge(&mut self, to: u16, kind: EdgeKind, frame: SavedFrame) -> Result<()> {
        let Scratch { blocks, junctions, .. } = &mut self.scratch;
        let target = BlockId::new(self.current.first_block + usize::from(blocks.all[usize::from(to)].rank));
        let edge = self.flow.edges.push(Edge { to: target, kind });
        let entrance = &mut junctions.entrances[usize::from(to)];
        if target > self.flow.blocks.next_id() {
            let earlier = entrance.latest_arrival.replace(junctions.arrivals.len() as u32);
            junctions.arrivals.push(Arrival { edge, frame, earlier });
            return Ok(());
        }
        let Range { start, end } = entrance.open_merges;
        for &(index, into) in &junctions.open_merges[start as usize..end as usize] {
            let value = junctions.slots(frame).get(index).ok_or_else(uneven_stack)?.value();
            self.flow.merges.push(Merge { edge, into, value });
        }
        Ok(())
    }

    /// Makes the frame that `block` starts with, from those that have arrived.
    pub(super) fn join(&mut self, block: u16) -> Result<()> {
        let (block, junctions) = (usize::from(block), &self.scratch.junctions);
        let latest =
            junctions.entrances[block].latest_arrival.map(|at| junctions.arrivals[at as usize]).unwrap_or_default();
        self.frame.slots.clear();
        self.frame.slots.extend_from_slice(junctions.slots(latest.frame));
        let is_loop_head = self.scratch.blocks.all[block].is_loop_head;
        if is_loop_head || latest.earlier.is_some() { self.merge(block, latest, is_loop_head) } else { Ok(()) }
    }

    /// A loop's head cannot wait for all frames, so it merges whatever could change.
    fn merge(&mut self, block: usize, latest: Arrival, is_loop_head: bool) -> Result<()> {
        let Scratch { outline, parameter_slots, junctions, .. } = &mut self.scratch;
        let Junctions { saved, arrivals, entrances, open_merges, meeting } = junctions;
        meeting.clear();
        meeting.extend(std::iter::successors(Some(latest), |arrival| Some(arrivals[arrival.earlier? as usize])));
        if meeting.iter().any(|arrival| arrival.frame.length != latest.frame.length) {
            return Err(uneven_stack());
        }
        let last_parameter = parameter_slots.last().map_or(0, |&last| usize::from(last));
        let can_change =
            |index| outline.stores.get(index).is_none_or(|&stores: &u8| stores > u8::from(index > last_parameter));
        let first_open = open_merges.len() as u32;
        for (index, slot) in self.frame.slots.iter_mut().enumerate() {
            let brought_by = |arrival: &Arrival| saved[arrival.frame.start as usize + index];
            let agree = meeting[1..].iter().all(|arrival| brought_by(arrival) == *slot);
            if agree && !(is_loop_head && can_change(index)) {
                continue;
            }
            if meeting.iter().all(|arrival| brought_by(arrival).is_reference()) {
                let into = self.flow.values.push(Value::Merged);
                let merge = |arrival: &Arrival| Merge { edge: arrival.edge, into, value: brought_by(arrival).value() };
                self.flow.merges.extend(meeting.iter().map(merge));
                open_merges.extend(is_loop_head.then_some((index, into)));
                *slot = Slot::reference(into);
            } else if !agree {
                *slot = Slot::OTHER;
            }
        }
        entrances[block].open_merges = first_open..open_merges.len() as u32;
        Ok(())
    }
}

fn uneven_stack() -> ClassError {
    ClassError::damaged("paths meet with stacks of different heights")
}
