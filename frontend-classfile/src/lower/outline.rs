//! One scan of a method's code, for the places where blocks start and for the ways out of them.

use std::ops::Range;

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::{ClassError, Code, Instruction, Result};

/// HotSpot compiles no longer method.
const LONGEST_COMPILED: usize = 8000;

/// Reused from method to method, for its buffers.
#[derive(Default)]
pub(super) struct Outline {
    /// By slot: how many instructions store a reference there, up to 255. As long as the locals in use.
    pub(super) stores: Vec<u8>,
    pub(super) byte_room: usize,
    pub(super) loadable_room: usize,
    /// Whether it loads or stores an element of an array of references.
    pub(super) touches_elements: bool,
    /// In the order of the code.
    pub(super) exits: Vec<Exit>,
    /// The offsets that the exits jump to, end to end. All lie inside the code.
    pub(super) targets: Vec<u16>,
    /// A bit for each offset, and for the end of the code.
    starts: Vec<u64>,
}

/// A jump, a return or a throw.
pub(super) struct Exit {
    pub(super) offset: u16,
    /// A `jsr` does, once its subroutine is over.
    pub(super) falls_through: bool,
    pub(super) targets: Range<u32>,
}

impl Outline {
    pub(super) fn scan(&mut self, code: &Code, instructions: &[Instruction], parameter_slots: usize) -> Result<()> {
        let length = code.bytes.len();
        self.touches_elements = false;
        self.exits.clear();
        self.targets.clear();
        self.stores.clear();
        self.stores.resize(parameter_slots, 0);
        self.starts.clear();
        self.starts.resize(length / 64 + 1, 0);

        let (mut first_guarded, mut last_guarded) = (length, 0);
        for handler in code.handlers() {
            let [start, end] = [handler.start, handler.end].map(|at| length.min(at.into()));
            (first_guarded, last_guarded) = (first_guarded.min(start), last_guarded.max(end));
            [start, end, inside(code, handler.target.into())?.into()].into_iter().for_each(|at| self.start_block(at));
        }
        let (mut longest_jump, mut switches) = (0, 0);
        for instruction in instructions.iter().filter(|it| shapes_outline(it.opcode)) {
            if let ..IFEQ | WIDE = instruction.opcode {
                self.touches_elements |= matches!(instruction.opcode, AALOAD | AASTORE);
                match instruction.variable() {
                    Some((opcode @ ISTORE..=ASTORE, slot)) => {
                        self.note_store(slot.into(), opcode == ASTORE);
                        if (first_guarded..last_guarded).contains(&instruction.offset) && opcode == ASTORE {
                            self.start_block(instruction.end());
                        }
                        continue;
                    }
                    Some((RET, _)) => {}
                    _ => continue,
                }
            }
            let first = self.targets.len() as u32;
            if let Some(jump) = instruction.jump() {
                self.note_jump(code, instruction, jump)?;
                if instruction.opcode < GOTO_W {
                    longest_jump = longest_jump.max(jump.unsigned_abs() as usize);
                }
            } else if let Some(switch) = instruction.switch() {
                switch.jumps().try_for_each(|jump| self.note_jump(code, instruction, jump))?;
                switches += 1;
            }
            self.start_block(instruction.end());
            self.exits.push(Exit {
                offset: instruction.offset as u16,
                falls_through: matches!(instruction.opcode, IFEQ..=IF_ACMPNE | IFNULL | IFNONNULL | JSR | JSR_W),
                targets: first..self.targets.len() as u32,
            });
        }
        self.start_block(length);
        self.starts[0] &= !1;

        let longest = if length <= LONGEST_COMPILED { LONGEST_COMPILED } else { usize::from(u16::MAX) };
        let jump_room = if longest_jump == 0 { usize::MAX } else { (i16::MAX as usize).saturating_sub(longest_jump) };
        // Moving a switch can add three bytes of padding.
        let room_up_to = |longest: usize| (longest - length).min(jump_room).saturating_sub(3 * switches);
        (self.byte_room, self.loadable_room) = (room_up_to(longest), room_up_to(u16::MAX.into()));
        Ok(())
    }

    /// Where each block ends, ascending.
    pub(super) fn for_each_end(&self, mut visit: impl FnMut(u16)) {
        for (word, mut bits) in self.starts.iter().copied().enumerate() {
            while bits != 0 {
                visit((64 * word + bits.trailing_zeros() as usize) as u16);
                bits &= bits - 1;
            }
        }
    }

    fn note_store(&mut self, slot: usize, is_reference: bool) {
        if self.stores.len() < slot + 2 {
            self.stores.resize(slot + 2, 0);
        }
        self.stores[slot] = self.stores[slot].saturating_add(is_reference.into());
    }

    fn note_jump(&mut self, code: &Code, from: &Instruction, jump: i32) -> Result<()> {
        let target = inside(code, from.target(jump))?;
        self.start_block(target.into());
        self.targets.push(target);
        Ok(())
    }

    fn start_block(&mut self, offset: usize) {
        self.starts[offset / 64] |= 1 << (offset % 64);
    }
}

fn inside(code: &Code, target: usize) -> Result<u16> {
    if target < code.bytes.len() {
        Ok(target as u16)
    } else {
        Err(ClassError::damaged("the code jumps or runs past its end"))
    }
}

fn shapes_outline(opcode: u8) -> bool {
    matches!(opcode, ISTORE..=ASTORE_3 | AALOAD | AASTORE | IFEQ..=RETURN | ATHROW | WIDE | IFNULL..=JSR_W)
}
