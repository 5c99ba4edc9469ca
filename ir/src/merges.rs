//! Finds the values that a merged value stands for.

use std::cell::OnceCell;

use crate::{Merge, ValueId};

pub struct MergeInputs<'a> {
    merges: &'a [Merge],
    /// Sorted on first use: most code never asks.
    by_value: OnceCell<Vec<(ValueId, ValueId)>>,
}

impl<'a> MergeInputs<'a> {
    pub fn new(merges: &'a [Merge]) -> Self {
        Self { merges, by_value: OnceCell::new() }
    }

    pub fn of(&self, merged: ValueId) -> impl Iterator<Item = ValueId> {
        let pairs = self.by_value.get_or_init(|| {
            let mut pairs: Vec<_> = self.merges.iter().map(|merge| (merge.into, merge.value)).collect();
            pairs.sort_unstable();
            pairs.dedup();
            pairs
        });
        let from = &pairs[pairs.partition_point(|&(into, _)| into < merged)..];
        from.iter().take_while(move |(into, _)| *into == merged).map(|&(_, input)| input)
    }
}
