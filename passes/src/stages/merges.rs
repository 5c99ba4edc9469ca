//! Finds the values that a merged value stands for.

use std::cell::OnceCell;

use nullrtc_ir::{Id, Merge, ValueId};

pub(super) struct MergeInputs<'a> {
    merges: &'a [Merge],
    /// Sorted on first use: most code never asks.
    by_value: OnceCell<Vec<(ValueId, ValueId)>>,
}

impl<'a> MergeInputs<'a> {
    pub(super) fn new(merges: &'a [Merge]) -> Self {
        Self { merges, by_value: OnceCell::new() }
    }

    pub(super) fn of(&self, merged: ValueId) -> impl Iterator<Item = ValueId> {
        let pairs = self.by_value.get_or_init(|| {
            let mut pairs: Vec<_> = self.merges.iter().map(|merge| (merge.into, merge.value)).collect();
            // One word compares without a branch.
            pairs.sort_unstable_by_key(|&(into, value)| (into.index() as u64) << u32::BITS | value.index() as u64);
            pairs.dedup();
            pairs
        });
        let from = &pairs[pairs.partition_point(|&(into, _)| into < merged)..];
        from.iter().take_while(move |(into, _)| *into == merged).map(|&(_, input)| input)
    }
}
