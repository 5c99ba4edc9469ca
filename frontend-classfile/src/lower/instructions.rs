//! Runs the instructions of one block on the symbolic frame.

use std::ops::Range;

use nullrtc_ir::InjectionPoint::{After, Before};
use nullrtc_ir::{Delegation, FlowKind, MemberId, Proof, Step, TargetRef, Value, ValueId};

use super::frame::Slot;
use super::members::{Referenced, Shape, call_shape};
use super::method::{Exit, Lowering};
use super::operations::{Operation, slots_of_type};
use crate::idioms::{Bootstrap, JdkCall};
use nullrtc_classfile::Result;
use nullrtc_classfile::opcode::*;
use nullrtc_classfile::{ClassError, Instruction, Item};

const NO_ARRAY: ValueId = ValueId::UNTRACKED;

/// What the previous instruction left on top of the stack, where the next one may give that a meaning.
#[derive(Clone, Copy)]
enum StackTop {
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
            top_of_stack = self.step(&instruction, top_of_stack)?;
            next += 1;
        }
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
            Operation::Null => self.push_new(Value::Null),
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
                let value = self.pop_tested()?;
                self.frame.push_other(1);
                return Ok(StackTop::IsObject(value));
            }
            Operation::Cast => {
                // Null is the only `Void`, whatever the type variable that it stands for promises.
                if let StackTop::Value(_) = top_of_stack
                    && self.class.class_name(instruction.constant())? == "java/lang/Void"
                {
                    self.note_unused(top_of_stack);
                }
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
                self.emit(FlowKind::MethodReturn, Before(offset), TargetRef::Return, value, NO_ARRAY);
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
                    NO_ARRAY,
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
            self.flow.discarded.push(value);
        }
    }

    fn branch(&mut self, instruction: &Instruction, top_of_stack: StackTop) -> Result<Exit> {
        let target = instruction.target(instruction.jump().unwrap_or(0));
        let test = |value, jumps_for_object| Exit::Test {
            value,
            offset: if jumps_for_object { target } else { instruction.end() },
        };
        Ok(match instruction.opcode {
            opcode @ (IFNULL | IFNONNULL) => test(self.pop_tested()?, opcode == IFNONNULL),
            opcode @ (IF_ACMPEQ | IF_ACMPNE) => {
                let [right, left] = [self.frame.pop(1)?.value(), self.frame.pop(1)?.value()];
                let is_null = |value| self.flow.values[self.flow.root(value)] == Value::Null;
                let compared = if is_null(right) { Some(left) } else { is_null(left).then_some(right) };
                self.flow.tested.extend(compared);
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
            let (of, place) = (stored.value(), (slot, instruction.end()));
            if let Some(local) =
                self.scratch.variables.written(self.class, place, &self.scratch.parameter_slots, &mut self.flow)
            {
                let held = self.make(Value::Stored { of, root: self.flow.root(of), local });
                // Only an array owes anything to the variable that it came through.
                if self.scratch.outline.touches_elements {
                    stored = held;
                }
                let local = &self.flow.locals[local];
                if self.demand.bare_locals || !local.ty.annotations.is_empty() {
                    let target = TargetRef::Local { slot, offset: local.live.start as u16 };
                    self.emit(FlowKind::LocalStore, Before(instruction.offset as u16), target, held.value(), NO_ARRAY);
                }
            }
        }
        self.current.has_uninitialized_local |= stored.is_uninitialized();
        self.frame.set_local(slot, stored);
        Ok(())
    }

    fn read_field(&mut self, instruction: &Instruction) -> Result<StackTop> {
        let field = self.referenced(instruction)?;
        if instruction.opcode == GETFIELD {
            self.dereference(1)?;
        }
        self.push_yielded(FlowKind::FieldRead, instruction, TargetRef::Field(field.id), field.shape)
    }

    fn write_field(&mut self, instruction: &Instruction) -> Result<()> {
        let field = self.referenced(instruction)?;
        let value = self.frame.pop(field.shape.slots.into())?.value();
        let (at, target) = (Before(instruction.offset as u16), TargetRef::Field(field.id));
        match field.shape.is_reference() {
            true => self.emit(FlowKind::FieldWrite, at, target, value, NO_ARRAY),
            false => self.emit_integer(FlowKind::FieldWrite, at, target, field.shape.kind),
        }
        if instruction.opcode == PUTFIELD {
            self.dereference(1)?;
        }
        Ok(())
    }

    fn call(&mut self, instruction: &Instruction) -> Result<StackTop> {
        let method = self.referenced(instruction)?;
        if let Some(JdkCall::Tolerates { arguments }) = method.jdk_call {
            let passed = self.frame.top(method.argument_slots.into())?;
            self.flow.tested.extend(passed.iter().take(arguments.into()).map(|slot| slot.value()));
        }
        // Few calls give their first argument a meaning, and looking for it takes a branch that is hard to predict.
        let first = match method.jdk_call {
            Some(_) => self.frame.pop(method.argument_slots.into())?.value(),
            None => self.frame.discard(method.argument_slots.into()).map(|()| ValueId::UNTRACKED)?,
        };
        if method.is_constructor {
            return self.construct(method).map(|()| StackTop::Nothing);
        }
        if instruction.opcode != INVOKESTATIC {
            self.dereference(1)?;
        }
        match method.jdk_call {
            Some(JdkCall::Asks { true_for_object }) => {
                self.flow.tested.push(first);
                self.frame.push_other(1);
                return Ok(if true_for_object { StackTop::IsObject(first) } else { StackTop::IsNull(first) });
            }
            Some(JdkCall::Requires) => {
                self.current.last_required = Some(self.flow.root(first));
                self.flow.steps.push(Step::Survives(first, Proof::Required));
                self.push_new(Value::Object(Proof::Required));
            }
            Some(JdkCall::Makes(proof)) => self.push_new(Value::Object(proof)),
            _ => {
                return self.push_yielded(
                    FlowKind::BoundaryCallReturn,
                    instruction,
                    TargetRef::ResultOf(method.id),
                    method.shape,
                );
            }
        }
        Ok(StackTop::Nothing)
    }

    fn construct(&mut self, constructor: Referenced) -> Result<()> {
        let object = self.frame.pop(1)?;
        let proof = match object {
            _ if object.is_uninitialized() => Proof::Allocation,
            Slot::UNINITIALIZED_THIS => {
                let is_own = self.flow.members[constructor.id].class == self.decl.name;
                let called = if is_own { Delegation::This(constructor.id) } else { Delegation::Super };
                let is_only_one = [Delegation::None, called].contains(&self.current.delegation);
                self.current.delegation = if is_only_one { called } else { Delegation::Unclear };
                Proof::This
            }
            _ => return Ok(()),
        };
        let made = self.make(Value::Object(proof));
        self.frame.replace(object, made, proof == Proof::This || self.current.has_uninitialized_local);
        Ok(())
    }

    fn call_dynamic(&mut self, instruction: &Instruction) -> Result<()> {
        let (bootstrap, _, descriptor) = self.bootstraps.call_site(self.class, instruction.constant())?;
        let (argument_slots, shape) = call_shape(descriptor)?;
        let first = self.frame.pop(argument_slots.into())?.value();
        if bootstrap == Bootstrap::Switch && !self.was_required(first) {
            self.flow.tested.push(first);
        }
        let value = match bootstrap {
            Bootstrap::Lambda { .. } => Value::Object(Proof::Lambda),
            Bootstrap::Concatenation => Value::Object(Proof::Concatenation),
            Bootstrap::Switch | Bootstrap::Other => Value::Unknown,
        };
        self.push_shaped(shape, value);
        Ok(())
    }

    /// A switch without `case null` passes its selector to `requireNonNull`. One with it has only the switch.
    fn was_required(&self, selector: ValueId) -> bool {
        let mut selector = self.flow.root(selector);
        // A guard makes the switch a loop, whose head merges the selector with itself.
        if self.flow.values[selector] == Value::Merged {
            let entering =
                self.flow.merges.iter().rev().take(self.frame.slots.len()).find(|merge| merge.into == selector);
            selector = entering.map_or(selector, |merge| self.flow.root(merge.value));
        }
        self.current.last_required == Some(selector)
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
        let first = self.scratch.variables.casts.partition_point(|&(at, _)| at < offset);
        for &(_, cast) in self.scratch.variables.casts[first..].iter().take_while(|&&(at, _)| at == offset) {
            if let Ok([top]) = self.frame.top(1)
                && top.is_reference()
            {
                let of = top.value();
                *top = Slot::reference(self.flow.values.push(Value::Cast { of, root: self.flow.root(of), cast }));
            }
        }
    }

    fn referenced(&mut self, instruction: &Instruction) -> Result<Referenced> {
        self.scratch.members.get(self.class, instruction.constant(), &mut self.flow.members)
    }

    /// Pops `count` slots, of which the instruction dereferences the deepest.
    fn dereference(&mut self, count: usize) -> Result<ValueId> {
        let value = self.frame.pop(count)?.value();
        if value != ValueId::UNTRACKED && !matches!(self.flow.values[value], Value::Object(_) | Value::NewArray) {
            self.flow.steps.push(Step::Survives(value, Proof::Dereference));
        }
        Ok(value)
    }

    fn pop_tested(&mut self) -> Result<ValueId> {
        let value = self.frame.pop(1)?.value();
        self.flow.tested.push(value);
        Ok(value)
    }

    fn push_yielded(
        &mut self,
        kind: FlowKind,
        instruction: &Instruction,
        target: TargetRef<MemberId>,
        shape: Shape,
    ) -> Result<StackTop> {
        if !shape.is_reference() {
            self.frame.push_other(shape.slots);
            return Ok(StackTop::Nothing);
        }
        Ok(StackTop::Value(self.push_event(kind, After(instruction.offset as u16), target, NO_ARRAY)))
    }

    fn push_shaped(&mut self, shape: Shape, value: Value) {
        if shape.is_reference() { self.push_new(value) } else { self.frame.push_other(shape.slots) }
    }

    fn push_new(&mut self, value: Value) {
        let slot = self.make(value);
        self.frame.push(slot);
    }
}
