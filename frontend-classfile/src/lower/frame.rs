//! The locals and the operand stack, holding symbolic values.

use nullrtc_classfile::{ClassError, Result};
use nullrtc_ir::{Id, ValueId};

/// One word, since frames are copied and compared all the time. A reference is its value's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(i32);

impl Slot {
    /// A primitive or half of one, a return address, or nothing usable.
    pub(super) const OTHER: Self = Self(0);
    pub(super) const UNINITIALIZED_THIS: Self = Self(-1);

    pub(super) fn reference(value: ValueId) -> Self {
        Self(value.index() as i32)
    }

    /// What the `new` at `offset` made, before its constructor has run.
    pub(super) fn uninitialized(offset: u16) -> Self {
        Self(-2 - i32::from(offset))
    }

    pub(super) fn is_reference(self) -> bool {
        self.0 > 0
    }

    pub(super) fn is_uninitialized(self) -> bool {
        self.0 < -1
    }

    /// [`ValueId::UNTRACKED`], unless it is a reference.
    pub(super) fn value(self) -> ValueId {
        ValueId::new(self.0.max(0) as usize)
    }
}

/// The locals, and above them the stack.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) slots: Vec<Slot>,
    pub(super) locals: usize,
}

impl Frame {
    pub(super) fn local(&self, slot: u16) -> Slot {
        self.slots[..self.locals].get(usize::from(slot)).copied().unwrap_or(Slot::OTHER)
    }

    pub(super) fn set_local(&mut self, slot: u16, value: Slot) {
        if let Some(local) = self.slots[..self.locals].get_mut(usize::from(slot)) {
            *local = value;
        }
    }

    pub(super) fn push(&mut self, slot: Slot) {
        self.slots.push(slot);
    }

    /// Pushes up to two slots, with no branch on their `count`.
    pub(super) fn push_other(&mut self, count: u8) {
        let height = self.slots.len() + usize::from(count);
        self.slots.extend_from_slice(&[Slot::OTHER; 2]);
        self.slots.truncate(height);
    }

    /// The top `count` slots, the topmost last.
    pub(super) fn top(&mut self, count: usize) -> Result<&mut [Slot]> {
        let start = self.below(count)?;
        Ok(&mut self.slots[start..])
    }

    /// Pops `count` slots and returns the deepest of them.
    pub(super) fn pop(&mut self, count: usize) -> Result<Slot> {
        let start = self.below(count)?;
        let deepest = self.slots.get(start).copied().unwrap_or(Slot::OTHER);
        self.slots.truncate(start);
        Ok(deepest)
    }

    pub(super) fn discard(&mut self, count: usize) -> Result<()> {
        self.below(count).map(|height| self.slots.truncate(height))
    }

    /// Copies the top `count` slots to below themselves and `skipped` more.
    pub(super) fn duplicate(&mut self, count: usize, skipped: usize) -> Result<()> {
        self.top(count + skipped)?;
        (0..count).for_each(|_| self.slots.push(self.slots[self.slots.len() - count]));
        if skipped > 0 {
            self.top(2 * count + skipped)?.rotate_right(count);
        }
        Ok(())
    }

    /// Replaces every copy of `old`; in the locals only if asked, since they seldom hold one.
    pub(super) fn replace(&mut self, old: Slot, new: Slot, in_locals: bool) {
        let first = if in_locals { 0 } else { self.locals };
        self.slots[first..].iter_mut().for_each(|slot| *slot = if *slot == old { new } else { *slot });
    }

    /// How many slots lie below the top `count`.
    fn below(&self, count: usize) -> Result<usize> {
        if self.slots.len() < self.locals + count {
            return Err(ClassError::damaged("an instruction finds too little on the stack"));
        }
        Ok(self.slots.len() - count)
    }
}
