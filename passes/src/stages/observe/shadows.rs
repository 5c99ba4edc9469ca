//! Gives a shadow to each value whose trail is needed, and copies shadows where paths meet.

use nullrtc_ir::{
    BlockId, Carrier, ClassFlow, EdgeKind, FlowKind, Id, InjectionPoint, Merge, MergeInputs, MethodFlow, Observation,
    Observing, Shadow, TrailSite, Value, ValueId,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::Calls;

/// The values that may be null, each with the place that makes it. A merged value has none.
pub(super) struct Nullability<'f> {
    flow: &'f ClassFlow<'f>,
    made_at: FxHashMap<ValueId, Option<InjectionPoint>>,
}

impl<'f> Nullability<'f> {
    pub(super) fn of(flow: &'f ClassFlow<'f>, method: &MethodFlow, calls: &Calls) -> Self {
        let of_event = |value| match flow.values[value] {
            Value::Event(event) if flow.events[event].kind != FlowKind::BoundaryCallReturn => {
                Some((value, Some(flow.events[event].at)))
            }
            Value::Null => Some((value, None)),
            _ => None,
        };
        let results = calls.nullable_results().map(|call| (call.result, Some(InjectionPoint::After(call.offset))));
        let mut made_at = FxHashMap::from_iter(method.values.iter().filter_map(of_event).chain(results));

        let mut merged_into = FxHashMap::<_, Vec<_>>::default();
        flow.merges[method.merges.clone()]
            .iter()
            .for_each(|it| merged_into.entry(flow.root(it.value)).or_default().push(it.into));
        let mut pending = Vec::from_iter(made_at.keys().copied());
        while let Some(value) = pending.pop() {
            let merged = merged_into.remove(&value).into_iter().flatten();
            pending.extend(merged.filter(|&into| made_at.insert(into, None).is_none()));
        }
        Self { flow, made_at }
    }

    pub(super) fn admits(&self, value: ValueId) -> bool {
        self.made_at.contains_key(&self.flow.root(value))
    }
}

pub(super) struct Shadows<'f> {
    flow: &'f ClassFlow<'f>,
    method: &'f MethodFlow,
    by_value: FxHashMap<ValueId, Shadow>,
    /// A value that is merged at the head of a loop may still be needed when its next one is known. That waits here.
    waiting: FxHashMap<ValueId, Shadow>,
}

impl<'f> Shadows<'f> {
    /// Values that are made and used up in one block take turns in the same shadows.
    pub(super) fn assign(
        flow: &'f ClassFlow<'f>,
        method: &'f MethodFlow,
        nullability: &Nullability,
        uses: impl Iterator<Item = (ValueId, InjectionPoint)>,
    ) -> Self {
        let merges = &flow.merges[method.merges.clone()];
        let inputs = MergeInputs::new(merges);
        // The offset of each value's last use, unless it is merged into another.
        let mut last_use = FxHashMap::<ValueId, Option<u16>>::default();
        let mut starts = Vec::from_iter(flow.blocks[method.blocks].iter().filter_map(|block| block.start));
        starts.sort_unstable();
        let block_of = |offset: Option<u16>| offset.map(|offset| starts.partition_point(|&start| start <= offset));
        let mut pending = Vec::from_iter(uses.map(|(value, at)| (value, at.offset())));
        while let Some((value, offset)) = pending.pop().map(|(value, offset)| (flow.root(value), offset)) {
            let Some(made_at) = nullability.made_at.get(&value).filter(|_| flow.values[value] != Value::Null) else {
                continue;
            };
            let offset = offset.filter(|_| block_of(offset) == block_of(made_at.and_then(InjectionPoint::offset)));
            match last_use.get_mut(&value) {
                Some(last) => *last = last.zip(offset).map(|(last, offset)| last.max(offset)),
                None => {
                    last_use.insert(value, offset);
                    pending.extend(inputs.of(value).map(|input| (input, None)));
                }
            }
        }

        let made_at = |value| nullability.made_at[&value].and_then(InjectionPoint::offset);
        let mut in_order = Vec::from_iter(last_use.into_iter().map(|(value, last)| (made_at(value), value, last)));
        in_order.sort_unstable();
        // For each shadow, the offset from which it is free again.
        let (mut free_from, mut by_value) = (Vec::<Option<u16>>::new(), FxHashMap::default());
        for (made, value, last) in in_order {
            let is_free = |from: &Option<u16>| last.is_some() && from.is_some() && *from < made;
            let shadow = free_from.iter().position(is_free).unwrap_or_else(|| {
                free_from.push(None);
                free_from.len() - 1
            });
            free_from[shadow] = last;
            by_value.insert(value, saturated(shadow));
        }

        let mut shadows = Self { flow, method, by_value, waiting: FxHashMap::default() };
        for (from, merge) in Vec::from_iter(shadows.needed_merges()) {
            if flow.edges[merge.edge].to <= from {
                let next = saturated(free_from.len() + shadows.waiting.len());
                shadows.waiting.entry(merge.into).or_insert(next);
            }
        }
        shadows
    }

    pub(super) fn of(&self, value: ValueId) -> Option<Shadow> {
        self.by_value.get(&self.flow.root(value)).copied()
    }

    /// `None` for an object. `literal` makes the site of the constant at an offset.
    pub(super) fn carrier(&self, value: ValueId, literal: impl Fn(u16) -> TrailSite) -> Option<Carrier> {
        match self.flow.nulls.binary_search_by_key(&self.flow.root(value), |&(null, _)| null) {
            Ok(found) => Some(Carrier::Literal(literal(self.flow.nulls[found].1))),
            Err(_) => self.of(value).map(Carrier::Shadow),
        }
    }

    /// Each block that leads to a merge writes the merged value's shadow last, whichever way it then goes.
    pub(super) fn copies(&self, carrier: &dyn Fn(ValueId) -> Option<Carrier>) -> Vec<Observation> {
        let (flow, mut has_arrived) = (self.flow, FxHashSet::default());
        let start_of = |block: BlockId| flow.blocks[block].start.map_or(InjectionPoint::Entry, InjectionPoint::Before);
        let (mut arrivals, mut departures) = (Vec::new(), Vec::new());
        for (from, &Merge { edge, into, value }) in self.needed_merges() {
            let (edge, own, waiting) = (flow.edges[edge], self.by_value[&into], self.waiting.get(&into).copied());
            // A handler gets the values with which the block began.
            let at = if edge.kind == EdgeKind::Exception { start_of(from) } else { flow.blocks[from].end };
            departures
                .push(Observation { at, does: Observing::Copy { from: carrier(value), into: waiting.unwrap_or(own) } });
            if waiting.is_some() && has_arrived.insert(into) {
                let does = Observing::Copy { from: waiting.map(Carrier::Shadow), into: own };
                arrivals.push(Observation { at: start_of(edge.to), does });
            }
        }
        [arrivals, departures].concat()
    }

    /// Each with the block that it comes from.
    fn needed_merges(&self) -> impl Iterator<Item = (BlockId, &'f Merge)> {
        let (flow, first) = (self.flow, self.method.blocks.start);
        let blocks = &flow.blocks[self.method.blocks];
        let needed = flow.merges[self.method.merges.clone()].iter().filter(|it| self.by_value.contains_key(&it.into));
        needed.map(move |merge| {
            let place = blocks.partition_point(|block| block.edges.end <= merge.edge);
            (BlockId::new(first.index() + place), merge)
        })
    }
}

/// A method with so many shadows has no room for them, and is not followed.
fn saturated(shadow: usize) -> Shadow {
    Shadow::try_from(shadow).unwrap_or(Shadow::MAX)
}
