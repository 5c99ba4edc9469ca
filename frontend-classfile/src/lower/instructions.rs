//! Runs the instructions of one block on the symbolic frame.

use std::ops::Range;

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::{ClassError, Instruction, Item, Result};
use nullrtc_ir::InjectionPoint::{After, Before};
use nullrtc_ir::{CastTo, FlowKind, MemberId, Proof, Step, TargetRef, Use, Value, ValueId};

use super::frame::Slot;
use super::members::{Referenced, Shape};
use super::method::{Exit, Lowering};
use super::operations::{Operation, slots_of_type};

const NO_RECEIVER: ValueId = ValueId::UNTRACKED;

/// What the previous instruction left on top of the stack, where the next one may give that a meaning.
#[derive(Clone, Copy)]
pub(super) enum StackTop {
    Nothing,
    /// What a call or a read yielded.
    Value(ValueId),
    /// A boolean that is true only if the value is an object.
    IsObject(ValueId),
    /// One that is false only then.
    IsNull(ValueId),
}

impl Lowering<'_, '_> {
    pub(super) fn run(&mut self, block: Range<usize>) -> Result<Exit> {
        let inside_instruction = |_| ClassError::damaged("a jump or a handler leads into an instruction");
        let mut next =
            self.instructions.binary_search_by_key(&block.start, |it| it.offset).map_err(inside_instruction)?;
        let mut top_of_stack = StackTop::Nothing;
        let has_casts = !self.scratch.variables.casts.is_empty();
        self.current.exit = Exit::Plain;
        while let Some(&instruction) = self.instructions.get(next).filter(|it| it.offset < block.end) {
            if has_casts {
                self.apply_casts(instruction.offset);
            }
            next += 1;
            (self.current.offset, self.current.opcode) = (instruction.offset as u16, instruction.opcode);
            self.current.next_opcode = self.instructions.get(next).map_or(0, |it| it.opcode);
            top_of_stack = self.step(&instruction, top_of_stack)?;
            self.current.previous_opcode = instruction.opcode;
        }
        self.current.end = next.checked_sub(1).map(|last| self.instructions[last]).map_or(Before(0), |last| {
            let jumps = last.jump().is_some() || matches!(last.opcode, TABLESWITCH | LOOKUPSWITCH);
            (if jumps { Before } else { After })(last.offset as u16)
        });
        Ok(self.current.exit)
    }

    fn step(&mut self, instruction: &Instruction, top_of_stack: StackTop) -> Result<StackTop> {
        let offset = instruction.offset as u16;
        match Operation::of(instruction.opcode) {
            Operation::Plain { popped, pushed } => {
                self.frame.discard(popped.into())?;
                self.frame.push_other(pushed);
            }
            Operation::LoadReference { slot } => self.load_reference(slot.into()),
            Operation::Variable => self.variable(instruction)?,
            Operation::ReadField => return self.read_field(instruction),
            Operation::WriteField => self.write_field(instruction)?,
            Operation::Call => return self.call(instruction),
            Operation::CallDynamic => self.call_dynamic(instruction)?,
            Operation::Null => {
                self.flow.nulls.extend(self.demand.trails.then_some((self.flow.values.next_id(), offset)));
                self.push_new(Value::Null);
            }
            Operation::Constant => self.load_constant(instruction)?,
            Operation::New => self.frame.push(Slot::uninitialized(offset)),
            Operation::NewArray => {
                self.frame.discard(instruction.bytes.get(3).map_or(1, |&dimensions| dimensions.into()))?;
                self.push_new(Value::NewArray);
            }
            Operation::LoadElement => {
                let array = self.dereference(2)?;
                self.push_event(FlowKind::ArrayLoad, After(offset), TargetRef::ArrayComponent, array);
            }
            Operation::StoreElement => {
                let value = self.frame.pop(1)?.value();
                let array = self.frame.top(2)?[0].value();
                self.emit(FlowKind::ArrayStore, Before(offset), TargetRef::ArrayComponent, value, array);
                self.dereference(2)?;
            }
            Operation::Dereference { popped, pushed } => {
                self.dereference(popped.into())?;
                self.frame.push_other(pushed);
            }
            Operation::InstanceOf => {
                let value = self.pop_used(Use::InstanceOf)?;
                self.frame.push_other(1);
                return Ok(StackTop::IsObject(value));
            }
            Operation::Throw => {
                let thrown = self.frame.slots.last().map_or(ValueId::UNTRACKED, |it| it.value());
                self.flow.uses.push((thrown, Use::Other));
                self.note_need(thrown);
            }
            Operation::Cast => {
                let class = self.class.class_name(instruction.constant())?;
                // Null is the only `Void`, whatever the type variable that it stands for promises.
                if class == "java/lang/Void" {
                    self.note_unused(top_of_stack);
                }
                self.flow.cast_classes.push(class);
                self.cast(CastTo::Class(self.flow.cast_classes.len() as u32 - 1));
                return Ok(top_of_stack);
            }
            Operation::Pop => {
                self.note_unused(top_of_stack);
                self.frame.discard(1)?;
            }
            Operation::Duplicate { count, skipped } => self.frame.duplicate(count.into(), skipped.into())?,
            Operation::Swap => self.frame.top(2)?.swap(0, 1),
            Operation::ReturnReference => {
                let value = self.frame.pop(1)?.value();
                self.emit(FlowKind::MethodReturn, Before(offset), TargetRef::Return, value, NO_RECEIVER);
            }
            Operation::ReturnInteger => {
                self.emit_integer(FlowKind::MethodReturn, Before(offset), TargetRef::Return, self.current.result)
            }
            Operation::Return if self.demand.receivers && self.current.is_constructor => {
                self.emit(
                    FlowKind::ConstructorCommit,
                    Before(offset),
                    TargetRef::Receiver,
                    ValueId::UNTRACKED,
                    NO_RECEIVER,
                );
            }
            // In a lambda that returns nothing, ecj leaves the result of the last call on the stack.
            Operation::Return => self.note_unused(top_of_stack),
            Operation::Branch => self.current.exit = self.branch(instruction, top_of_stack)?,
        }
        Ok(StackTop::Nothing)
    }

    fn note_unused(&mut self, top_of_stack: StackTop) {
        if let StackTop::Value(value) = top_of_stack {
            self.flow.uses.push((value, Use::Dropped));
        }
    }

    fn branch(&mut self, instruction: &Instruction, top_of_stack: StackTop) -> Result<Exit> {
        let target = instruction.target(instruction.jump().unwrap_or(0));
        let test = |value, jumps_for_object| Exit::Test {
            value,
            offset: if jumps_for_object { target } else { instruction.end() },
        };
        Ok(match instruction.opcode {
            opcode @ (IFNULL | IFNONNULL) => test(self.pop_used(Use::NullTest)?, opcode == IFNONNULL),
            opcode @ (IF_ACMPEQ | IF_ACMPNE) => {
                let [right, left] = [self.frame.pop(1)?.value(), self.frame.pop(1)?.value()];
                let is_null = |value| self.flow.values[self.flow.root(value)] == Value::Null;
                let compared = if is_null(right) { Some(left) } else { is_null(left).then_some(right) };
                self.flow.uses.extend(
                    [left, right].map(|it| (it, if compared.is_some() { Use::NullTest } else { Use::Comparison })),
                );
                compared.map_or(Exit::Plain, |value| test(value, opcode == IF_ACMPNE))
            }
            opcode @ (IFEQ | IFNE) => match (self.frame.pop(1)?, top_of_stack) {
                (_, StackTop::IsObject(value)) => test(value, opcode == IFNE),
                (_, StackTop::IsNull(value)) => test(value, opcode == IFEQ),
                _ => Exit::Plain,
            },
            _ => {
                self.frame.push_other(1);
                Exit::Subroutine { offset: target }
            }
        })
    }

    fn variable(&mut self, instruction: &Instruction) -> Result<()> {
        match instruction.variable() {
            Some((ALOAD, slot)) => self.load_reference(slot),
            Some((opcode @ ILOAD..=DLOAD, _)) => self.frame.push_other(slots_of_type(opcode - ILOAD)),
            Some((ASTORE, slot)) => self.store_reference(instruction, slot)?,
            Some((opcode @ ISTORE..=DSTORE, slot)) => {
                self.frame.discard(slots_of_type(opcode - ISTORE).into())?;
                self.frame.set_local(slot, Slot::OTHER);
            }
            _ => {}
        }
        Ok(())
    }

    fn load_reference(&mut self, slot: u16) {
        match self.frame.local(slot) {
            // A subroutine may have stored it.
            Slot::OTHER => self.push_new(Value::Unknown),
            known => self.frame.push(known),
        }
    }

    fn store_reference(&mut self, instruction: &Instruction, slot: u16) -> Result<()> {
        let mut stored = self.frame.pop(1)?;
        if stored.is_reference() {
            // The type of the variable decides what a lambda is, and the class file may not hold it.
            if self.flow.values[stored.value()] == Value::Object(Proof::Lambda) {
                self.flow.uses.push((stored.value(), Use::Other));
            }
            let (of, place) = (stored.value(), (slot, instruction.end()));
            if let Some(local) =
                self.scratch.variables.written(self.class, place, &self.scratch.parameter_slots, &mut self.flow)
            {
                let held = self.make(Value::Stored { of, root: self.flow.root(of), local });
                // Without annotations, only an array owes anything to the variable that it came through.
                if self.scratch.outline.touches_elements || !self.flow.locals[local].ty.annotations.is_empty() {
                    stored = held;
                }
                let local = &self.flow.locals[local];
                if self.demand.bare_locals || !local.ty.annotations.is_empty() {
                    let target = TargetRef::Local { slot, offset: local.live.start as u16 };
                    self.emit(
                        FlowKind::LocalStore,
                        Before(instruction.offset as u16),
                        target,
                        held.value(),
                        NO_RECEIVER,
                    );
                }
            }
        }
        self.current.has_uninitialized_local |= stored.is_uninitialized();
        self.frame.set_local(slot, stored);
        Ok(())
    }

    fn read_field(&mut self, instruction: &Instruction) -> Result<StackTop> {
        let field = self.referenced(instruction)?;
        let receiver = if instruction.opcode == GETFIELD { self.dereference(1)? } else { NO_RECEIVER };
        Ok(self.push_yielded(FlowKind::FieldRead, instruction, TargetRef::Field(field.id), field.shape, receiver))
    }

    fn write_field(&mut self, instruction: &Instruction) -> Result<()> {
        let field = self.referenced(instruction)?;
        let value = self.frame.pop(field.shape.slots.into())?.value();
        let (at, target) = (Before(instruction.offset as u16), TargetRef::Field(field.id));
        let receiver = if instruction.opcode == PUTFIELD { self.frame.top(1)?[0].value() } else { NO_RECEIVER };
        match field.shape.is_reference() {
            true => self.emit(FlowKind::FieldWrite, at, target, value, receiver),
            false => self.emit_integer(FlowKind::FieldWrite, at, target, field.shape.kind),
        }
        if instruction.opcode == PUTFIELD {
            self.dereference(1)?;
        }
        Ok(())
    }

    fn load_constant(&mut self, instruction: &Instruction) -> Result<()> {
        match self.class.constant(instruction.constant())? {
            Item::Integer(_) | Item::Float(_) => self.frame.push_other(1),
            Item::Long(_) | Item::Double(_) => self.frame.push_other(2),
            Item::Dynamic(constant) => {
                let (_, descriptor) = self.class.name_and_type(constant.name_and_type)?;
                self.push_shaped(Shape::of(descriptor), Value::Unknown);
            }
            _ => self.push_new(Value::Object(Proof::Constant)),
        }
        Ok(())
    }

    /// A cast's annotation names the instruction after its operand, which is a `checkcast` only if one is needed.
    fn apply_casts(&mut self, offset: usize) {
        let mut next = self.scratch.variables.casts.partition_point(|&(at, _)| at < offset);
        while let Some(&(_, cast)) = self.scratch.variables.casts.get(next).filter(|&&(at, _)| at == offset) {
            self.cast(CastTo::AnnotatedType(cast));
            next += 1;
        }
    }

    fn cast(&mut self, to: CastTo) {
        if let Ok([top]) = self.frame.top(1)
            && top.is_reference()
        {
            let of = top.value();
            *top = Slot::reference(self.flow.values.push(Value::Cast { of, root: self.flow.root(of), to }));
        }
    }

    pub(super) fn referenced(&mut self, instruction: &Instruction) -> Result<Referenced> {
        self.scratch.members.get(self.class, instruction.constant(), &mut self.flow.members)
    }

    /// Pops `count` slots, of which the instruction dereferences the deepest.
    pub(super) fn dereference(&mut self, count: usize) -> Result<ValueId> {
        let value = self.frame.pop(count)?.value();
        if self.may_be_null(value) {
            self.note_need(value);
            self.flow.steps.push(Step::Survives(value, Proof::Dereference));
        }
        Ok(value)
    }

    fn note_need(&mut self, value: ValueId) {
        if self.demand.trails && self.may_be_null(value) && self.current.opcode != MONITOREXIT {
            self.flow.steps.push(Step::Needs(value, self.current.offset));
        }
    }

    fn may_be_null(&self, value: ValueId) -> bool {
        value != ValueId::UNTRACKED
            && !matches!(self.flow.values[value], Value::Object(_) | Value::NewArray | Value::Like { .. })
    }

    fn pop_used(&mut self, how: Use) -> Result<ValueId> {
        let value = self.frame.pop(1)?.value();
        self.flow.uses.push((value, how));
        Ok(value)
    }

    pub(super) fn push_yielded(
        &mut self,
        kind: FlowKind,
        instruction: &Instruction,
        target: TargetRef<MemberId>,
        shape: Shape,
        receiver: ValueId,
    ) -> StackTop {
        if !shape.is_reference() {
            self.frame.push_other(shape.slots);
            return StackTop::Nothing;
        }
        StackTop::Value(self.push_event(kind, After(instruction.offset as u16), target, receiver))
    }

    pub(super) fn push_shaped(&mut self, shape: Shape, value: Value) {
        if shape.is_reference() { self.push_new(value) } else { self.frame.push_other(shape.slots) }
    }

    pub(super) fn push_new(&mut self, value: Value) {
        let slot = self.make(value);
        self.frame.push(slot);
    }
}
