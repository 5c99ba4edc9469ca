//! Inserts straight-line code into a `Code` attribute, and moves all that holds an offset.

mod debug_tables;
mod frames;
mod labels;
mod shadow_frames;

use std::ops::Range;

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::{AttributeName, ClassFile, Code, Cursor, Instruction};

pub(crate) use self::frames::put_same_frames;
use self::labels::{Labels, Mover};
pub(crate) use self::shadow_frames::FrameType;
use self::shadow_frames::Shadows;
use crate::assembler::Put;
use crate::error::{Result, misfit};

/// Up to this version the JVM can do without frames, so a class may carry useless ones.
const LAST_VERSION_WITH_OPTIONAL_FRAMES: u16 = 50;

/// Edits one method at a time, from [`start`](Self::start) to [`finish`](Self::finish).
#[derive(Default)]
pub(crate) struct CodeEditor<'c> {
    /// Empty until they are needed.
    instructions: Vec<Instruction<'c>>,
    insertions: Vec<Insertion>,
    inserted_code: Vec<u8>,
    original_max_stack: usize,
    max_stack: usize,
    max_locals: u16,
    /// Behind the method's own variables, and those that are reserved.
    first_spare: u16,
    shadows: Option<Shadows>,
    labels: Labels,
}

#[derive(Clone, Copy)]
pub(crate) enum Point<'a> {
    Entry,
    Before(Instruction<'a>),
    After(Instruction<'a>),
}

struct Insertion {
    /// Of the instruction that follows it.
    offset: usize,
    /// Whether it is part of that instruction, as jumps, handlers and tables see it.
    leads_instruction: bool,
    code: Range<usize>,
}

impl<'c> CodeEditor<'c> {
    pub(crate) fn start(&mut self, code: &Code) {
        self.instructions.clear();
        self.insertions.clear();
        self.inserted_code.clear();
        self.original_max_stack = code.max_stack.into();
        self.max_stack = self.original_max_stack;
        self.max_locals = code.max_locals;
        self.first_spare = code.max_locals;
        self.shadows = None;
    }

    pub(crate) fn returns(&mut self, code: &Code<'c>) -> Result<Vec<Instruction<'c>>> {
        self.instruction(code, 0)?;
        Ok(self.instructions.iter().filter(|it| (IRETURN..=RETURN).contains(&it.opcode)).copied().collect())
    }

    pub(crate) fn instruction(&mut self, code: &Code<'c>, offset: u16) -> Result<Instruction<'c>> {
        if self.instructions.is_empty() {
            code.read_instructions(&mut self.instructions)?;
        }
        let found = self.instructions.binary_search_by_key(&offset.into(), |it| it.offset);
        found.map(|index| self.instructions[index]).map_err(|_| misfit!("no instruction starts at offset {offset}"))
    }

    /// Makes room for values behind the method's own variables, and gives the first slot. No frame knows of them, so
    /// they last only within one insertion.
    pub(crate) fn spare_locals(&mut self, slots: u16) -> Result<u16> {
        let needed = self
            .first_spare
            .checked_add(slots)
            .ok_or_else(|| misfit!("the method would need more than 65,535 variables"))?;
        self.max_locals = self.max_locals.max(needed);
        Ok(self.first_spare)
    }

    /// The same, for variables that no other insertion gets.
    pub(crate) fn reserve_locals(&mut self, slots: u16) -> Result<u16> {
        self.spare_locals(slots).inspect(|_| self.first_spare += slots)
    }

    /// Puts `count` objects into each frame, from `first_slot` on.
    pub(crate) fn add_to_frames(
        &mut self,
        first_frame: Vec<FrameType>,
        first_slot: u16,
        count: u16,
        object_class: u16,
    ) {
        self.shadows = Some(Shadows { first_frame, first_slot, count, object_class });
    }

    /// Inserts what `assemble` writes, after what was inserted there before. `assemble` tells how much stack it needs.
    pub(crate) fn insert(&mut self, point: Point, assemble: impl FnOnce(&mut Vec<u8>) -> Result<u16>) -> Result<()> {
        let start = self.inserted_code.len();
        let stack = usize::from(assemble(&mut self.inserted_code)?);
        let (offset, leads_instruction, stack_below) = match point {
            Point::Entry => (0, false, 0),
            Point::Before(instruction) => (instruction.offset, true, self.original_max_stack),
            Point::After(instruction) => (instruction.end(), false, self.original_max_stack),
        };
        self.max_stack = self.max_stack.max(stack_below + stack);
        self.insertions.push(Insertion { offset, leads_instruction, code: start..self.inserted_code.len() });
        Ok(())
    }

    /// Writes the contents of the new `Code` attribute.
    pub(crate) fn finish(&mut self, class: &ClassFile, code: &Code<'c>, out: &mut Vec<u8>) -> Result<()> {
        // What is inserted at entry moves all jumps and their targets alike. Only a switch may need other padding.
        let inserts_only_at_entry = self.instructions.is_empty();
        if inserts_only_at_entry && memchr::memchr2(TABLESWITCH, LOOKUPSWITCH, code.bytes).is_some() {
            code.read_instructions(&mut self.instructions)?;
        }
        let too_deep = |_| misfit!("the method would need a stack of more than 65,535 slots");
        out.put_u16(u16::try_from(self.max_stack).map_err(too_deep)?);
        out.put_u16(self.max_locals);
        out.put_sized(|out| self.put_instructions(code.bytes, out))?;
        out.put_u16(code.handlers().count() as u16);
        for handler in code.handlers() {
            for offset in [handler.start, handler.end, handler.target] {
                out.put_u16(self.labels.get(offset.into())?);
            }
            out.put_u16(handler.catches);
        }
        self.put_attributes(class, code, out)
    }

    fn put_instructions(&mut self, code: &[u8], out: &mut Vec<u8>) -> Result<()> {
        self.insertions.sort_by_key(|insertion| (insertion.offset, insertion.leads_instruction));
        let start = out.len();
        let mut mover = Mover::new(code, out, &mut self.labels);
        let mut switches = self.instructions.iter().filter(|it| is_switch(it.opcode)).map(|it| it.offset).peekable();
        for insertion in &self.insertions {
            while let Some(switch) = switches.next_if(|&switch| switch < insertion.offset) {
                mover.align_switch(switch);
            }
            mover.insert(insertion.offset, insertion.leads_instruction, &self.inserted_code[insertion.code.clone()]);
        }
        switches.for_each(|switch| mover.align_switch(switch));
        mover.finish();

        let moved = &mut out[start..];
        checked_code_length(moved.len())?;
        let mut jumps = self.instructions.iter().filter(|it| it.jump().is_some() || is_switch(it.opcode));
        jumps.try_for_each(|&jump| self.labels.retarget(jump, moved))
    }

    fn put_frames(&self, table: Cursor, out: &mut Vec<u8>) -> Result<()> {
        match &self.shadows {
            Some(shadows) => shadow_frames::widen(table, shadows, &self.labels, out),
            None => frames::shift(table, &self.labels, out),
        }
    }

    fn put_attributes(&self, class: &ClassFile, code: &Code, out: &mut Vec<u8>) -> Result<()> {
        let count_offset = out.len();
        let mut count = 0;
        out.put_u16(count);
        let first_insertion = self.insertions.first().map(|insertion| insertion.offset);
        let first_line = debug_tables::first_line_start(code, first_insertion)?;
        for attribute in code.attributes.iter() {
            let (start, contents, labels) = (out.len(), attribute.contents, &self.labels);
            out.put_u16(attribute.name_index);
            let kept = out.put_sized(|out| {
                match attribute.name {
                    AttributeName::StackMapTable => match self.put_frames(contents, out) {
                        Err(_) if class.major_version() <= LAST_VERSION_WITH_OPTIONAL_FRAMES => return Ok(false),
                        shifted => shifted?,
                    },
                    AttributeName::LineNumberTable => debug_tables::shift_lines(contents, first_line, labels, out)?,
                    AttributeName::LocalVariableTable | AttributeName::LocalVariableTypeTable => {
                        debug_tables::shift_variables(contents, labels, out)?
                    }
                    AttributeName::VisibleTypeAnnotations | AttributeName::InvisibleTypeAnnotations => {
                        debug_tables::shift_type_annotations(contents, labels, out)
                    }
                    // Any other may hold offsets, which would now be wrong.
                    _ => return Ok(contents.rest().is_empty()),
                }
                Ok(true)
            })?;
            if kept { count += 1 } else { out.truncate(start) }
        }
        out.set_u16(count_offset, count);
        Ok(())
    }
}

pub(crate) fn checked_code_length(length: usize) -> Result<u16> {
    u16::try_from(length).map_err(|_| misfit!("the method would have {length} bytes of code; the JVM allows 65,535"))
}

fn is_switch(opcode: u8) -> bool {
    matches!(opcode, TABLESWITCH | LOOKUPSWITCH)
}
