//! Proves, within one method, that values are objects where they are checked.
//!
//! It is a forward dataflow over one bit for each value in question: set only if the value is an object on every
//! path here. Values never change, so within a block facts only grow, and a handler, which can be entered from any
//! point of a block, gets the facts of its start. A field's contents are never a proof.

use nullrtc_ir::{
    BlockId, ClassFlow, EdgeKind, EventId, InjectionPoint, MemberId, Merge, MergeInputs, MethodFlow, Proof, Step,
    Table, TargetRef, Value, ValueId,
};
use smallvec::SmallVec;

/// What the rest of the class contributes.
pub(super) struct Known<'k> {
    /// Without them, each event counts as one.
    pub(super) checks: Option<&'k Checks>,
    /// Whether the code after such a check can rely on it.
    pub(super) trusts_checks: bool,
    pub(super) returns_object: &'k dyn Fn(MemberId) -> bool,
}

impl Known<'_> {
    fn is_checked(&self, event: EventId) -> bool {
        self.checks.is_none_or(|checks| checks[event].is_some())
    }
}

/// The events whose check asks for an object and no more, each with its requirement.
pub(super) type Checks = Table<EventId, Option<u32>>;

/// Most methods have few values and blocks.
type Few<T> = SmallVec<[T; 32]>;

/// Adds each of the `checked` events whose value is proved, in order.
pub(super) fn prove(
    flow: &ClassFlow,
    method: &MethodFlow,
    checked: impl Iterator<Item = EventId>,
    known: &Known,
    proved: &mut Vec<(EventId, Proof)>,
) {
    let mut open = Few::new();
    for id in checked {
        let event = &flow.events[id];
        let value = flow.root(event.value);
        // Nothing can be learnt of a value before it exists.
        let exists = matches!(event.at, InjectionPoint::Before(_));
        match by_origin(flow, known, value) {
            Some(proof) => proved.push((id, proof)),
            None if !exists || is_hopeless(flow, value) => {}
            None if is_checked_at_origin(flow, known, value) => proved.push((id, Proof::EarlierCheck)),
            None => open.push(value),
        }
    }
    if !open.is_empty() {
        let mut solver = Solver::new(flow, method, known, open);
        let by_origin = proved.len();
        while solver.sweep(proved) {
            proved.truncate(by_origin);
        }
        proved.sort_unstable_by_key(|&(event, _)| event);
        // A value that is checked at its origin is proved once more if it is merged into an open one.
        proved.dedup_by_key(|&mut (event, _)| event);
    }
}

/// Where values may still be null, in order.
#[derive(Default)]
pub(super) struct Unproved {
    /// Where an instruction needs an object: the value, and that one's offset.
    pub(super) needs: Vec<(ValueId, u16)>,
    pub(super) merges: Vec<Merge>,
}

pub(super) fn unproved(flow: &ClassFlow, method: &MethodFlow) -> Unproved {
    let steps = flow.blocks[method.blocks].iter().flat_map(|block| &flow.steps[block.steps.clone()]);
    let needed = steps.filter_map(|step| if let Step::Needs(value, _) = *step { Some(value) } else { None });
    let open = Few::from_iter(needed.chain(flow.merges[method.merges.clone()].iter().map(|merge| merge.into)));
    if open.is_empty() {
        return Unproved::default();
    }
    let known = Known { checks: None, trusts_checks: false, returns_object: &|_| false };
    let mut solver = Solver::new(flow, method, &known, open);
    loop {
        solver.unproved = Some(Unproved::default());
        if !solver.sweep(&mut Vec::new()) {
            return solver.unproved.unwrap_or_default();
        }
    }
}

fn by_origin(flow: &ClassFlow, known: &Known, value: ValueId) -> Option<Proof> {
    match flow.values[value] {
        Value::Object(proof) | Value::Like { proof, .. } => Some(proof),
        Value::NewArray => Some(Proof::Allocation),
        Value::Event(event) => {
            matches!(flow.events[event].target, TargetRef::ResultOf(callee) if (known.returns_object)(callee))
                .then_some(Proof::CalleeCheck)
        }
        _ => None,
    }
}

/// Such a check comes before every use of the value. Most proofs are of this kind, and need no dataflow.
fn is_checked_at_origin(flow: &ClassFlow, known: &Known, value: ValueId) -> bool {
    known.trusts_checks && matches!(flow.values[value], Value::Event(event) if known.is_checked(event))
}

fn is_hopeless(flow: &ClassFlow, value: ValueId) -> bool {
    value == ValueId::UNTRACKED || flow.values[value] == Value::Null
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Ignored,
    AlwaysObject,
    Bit(u32),
}

struct Solver<'a> {
    flow: &'a ClassFlow<'a>,
    method: &'a MethodFlow,
    known: &'a Known<'a>,
    /// For each value of the method.
    roles: Few<Role>,
    /// For each bit, what has set it.
    proofs: Few<Option<Proof>>,
    /// The facts at the start of each block, `width` words each. They start full and only shrink.
    at_start: Few<u64>,
    width: usize,
    /// Only if it is wanted.
    unproved: Option<Unproved>,
}

impl<'a> Solver<'a> {
    /// Follows the `open` values, and those that are merged into them.
    fn new(flow: &'a ClassFlow<'a>, method: &'a MethodFlow, known: &'a Known<'a>, mut open: Few<ValueId>) -> Self {
        let inputs = MergeInputs::new(&flow.merges[method.merges.clone()]);
        let (mut roles, mut proofs) = (Few::from_elem(Role::Ignored, method.values.len()), Few::new());
        while let Some(value) = open.pop().map(|value| flow.root(value)) {
            if is_hopeless(flow, value) || roles[method.values.position(value)] != Role::Ignored {
                continue;
            }
            roles[method.values.position(value)] =
                by_origin(flow, known, value).map_or(Role::Bit(proofs.len() as u32), |_| Role::AlwaysObject);
            let is_merged = flow.values[value] == Value::Merged;
            proofs.push(None);
            if is_merged {
                open.extend(inputs.of(value));
            }
        }
        let width = proofs.len().div_ceil(64);
        let mut at_start = Few::from_elem(u64::MAX, width * method.blocks.len());
        at_start[..width].fill(0);
        Self { flow, method, known, roles, proofs, at_start, width, unproved: None }
    }

    /// Runs each block once, and says whether a block that has run already has lost a fact since.
    fn sweep(&mut self, proved: &mut Vec<(EventId, Proof)>) -> bool {
        let (flow, width) = (self.flow, self.width);
        let mut merges = flow.merges[self.method.merges.clone()].chunk_by(|a, b| a.edge == b.edge).peekable();
        let mut buffer = Few::from_elem(0, 4 * width);
        let (start, rest) = buffer.split_at_mut(width);
        let (end, rest) = rest.split_at_mut(width);
        let (leaving, arriving) = rest.split_at_mut(width);
        let mut changed = false;
        for block in self.method.blocks.iter() {
            copy(start, self.facts_at(block));
            copy(end, start);
            flow.steps[flow.blocks[block].steps.clone()].iter().for_each(|&step| self.run(step, end, proved));
            for id in flow.blocks[block].edges.iter() {
                let edge = flow.edges[id];
                copy(leaving, if edge.kind == EdgeKind::Exception { start } else { end });
                if let EdgeKind::IfObject(value) = edge.kind {
                    self.learn(leaving, value, Proof::Test);
                }
                // All merges of an edge happen at once, as when a loop swaps two variables.
                copy(arriving, leaving);
                for merge in merges.next_if(|run| run[0].edge == id).unwrap_or_default() {
                    self.forget(arriving, merge.into);
                    if self.holds(leaving, merge.value) {
                        self.learn(arriving, merge.into, Proof::EveryPath);
                    } else if let Some(unproved) = &mut self.unproved {
                        unproved.merges.push(*merge);
                    }
                }
                for (kept, arriving) in self.facts_at(edge.to).iter_mut().zip(&*arriving) {
                    changed |= edge.to <= block && *kept & !arriving != 0;
                    *kept &= arriving;
                }
            }
        }
        changed
    }

    fn run(&mut self, step: Step, facts: &mut [u64], proved: &mut Vec<(EventId, Proof)>) {
        let id = match step {
            Step::Survives(value, proof) => return self.learn(facts, value, proof),
            Step::Needs(value, _) if self.holds(facts, value) => return,
            Step::Needs(value, offset) => {
                return self.unproved.iter_mut().for_each(|it| it.needs.push((value, offset)));
            }
            Step::Event(id) => id,
        };
        let value = self.flow.events[id].value;
        let Role::Bit(bit) = self.role(value) else { return };
        if self.flow.values[value] == Value::Event(id) {
            self.forget(facts, value);
        }
        if self.known.is_checked(id) {
            if self.holds(facts, value) {
                proved.push((id, self.proofs[bit as usize].unwrap_or(Proof::EveryPath)));
            } else if self.known.trusts_checks {
                self.learn(facts, value, Proof::EarlierCheck);
            }
        }
    }

    fn role(&self, value: ValueId) -> Role {
        match self.flow.root(value) {
            ValueId::UNTRACKED => Role::Ignored,
            root => self.roles[self.method.values.position(root)],
        }
    }

    fn holds(&self, facts: &[u64], value: ValueId) -> bool {
        match self.role(value) {
            Role::Bit(bit) => facts[bit as usize / 64] & 1 << (bit % 64) != 0,
            role => role == Role::AlwaysObject,
        }
    }

    fn learn(&mut self, facts: &mut [u64], value: ValueId, proof: Proof) {
        if let (Role::Bit(bit), false) = (self.role(value), self.holds(facts, value)) {
            facts[bit as usize / 64] |= 1 << (bit % 64);
            let known = &mut self.proofs[bit as usize];
            *known = Some(if known.is_none_or(|known| known == proof) { proof } else { Proof::EveryPath });
        }
    }

    fn forget(&self, facts: &mut [u64], value: ValueId) {
        if let Role::Bit(bit) = self.role(value) {
            facts[bit as usize / 64] &= !(1 << (bit % 64));
        }
    }

    fn facts_at(&mut self, block: BlockId) -> &mut [u64] {
        &mut self.at_start[self.method.blocks.position(block) * self.width..][..self.width]
    }
}

/// Nearly every method has one word of facts, for which a call would cost more than the copy.
fn copy(to: &mut [u64], from: &[u64]) {
    match (to, from) {
        ([to], [from]) => *to = *from,
        (to, from) => to.copy_from_slice(from),
    }
}
