//! Runs calls, and the `invokedynamic` instructions that stand for lambdas, concatenations and switches.

use nullrtc_classfile::opcode::{DUP, INVOKESTATIC, POP};
use nullrtc_classfile::{Instruction, Result, slot_count};
use nullrtc_ir::InjectionPoint::{After, Before};
use nullrtc_ir::{
    Access, Call, Callee, Delegation, FlowKind, FunctionBody, FunctionValue, MemberRef, MethodRole, Proof, Step,
    TargetRef, Use, Value, ValueId, parameter_descriptors,
};

use super::frame::Slot;
use super::instructions::StackTop;
use super::members::{Referenced, call_shape};
use super::method::Lowering;
use crate::idioms::{Bootstrap, JdkCall};

impl Lowering<'_, '_> {
    pub(super) fn call(&mut self, instruction: &Instruction) -> Result<StackTop> {
        let method = self.referenced(instruction)?;
        if !self.demand.trails {
            return self.invoke(instruction, method);
        }
        let callee = match instruction.opcode {
            INVOKESTATIC => Callee::Static,
            _ if method.is_constructor => Callee::Constructor,
            _ => Callee::Instance,
        };
        let operands = self.frame.top(usize::from(method.argument_slots) + usize::from(callee != Callee::Static))?;
        let (receiver, arguments) = operands.split_at(usize::from(callee != Callee::Static));
        let call = Call {
            offset: instruction.offset as u16,
            member: method.id,
            callee,
            receiver: receiver.first().map_or(ValueId::UNTRACKED, |it| it.value()),
            arguments: by_parameter(self.flow.members[method.id].descriptor, arguments).collect(),
            result: self.flow.values.next_id(),
        };
        let top = self.invoke(instruction, method)?;
        self.note_call(call);
        Ok(top)
    }

    /// The call has run. Until now its `result` is the first value that it could have made.
    fn note_call(&mut self, call: Call) {
        let top = self.frame.top(1).map(|top| top[0].value());
        let result = top.ok().filter(|&top| top >= call.result).unwrap_or(ValueId::UNTRACKED);
        self.flow.calls.push(Call { result, ..call });
    }

    fn invoke(&mut self, instruction: &Instruction, method: Referenced) -> Result<StackTop> {
        let has_receiver = instruction.opcode != INVOKESTATIC;
        let operands = self.frame.top(usize::from(method.argument_slots) + usize::from(has_receiver))?;
        let receiver = if has_receiver { operands[0].value() } else { ValueId::UNTRACKED };
        // For `x::m` and `x.new Inner()`, compilers write `dup; requireNonNull; pop`.
        let is_compilers = method.jdk_call == Some(JdkCall::Requires)
            && (self.current.previous_opcode, self.current.next_opcode) == (DUP, POP);
        if method.takes_references && !is_compilers {
            self.emit_arguments(instruction, method, receiver);
        }
        let first = self.frame.pop(method.argument_slots.into())?.value();
        if method.is_constructor {
            return self.construct(instruction, method).map(|()| StackTop::Nothing);
        }
        if has_receiver {
            self.dereference(1)?;
        }
        match method.jdk_call {
            Some(JdkCall::Asks { true_for_object }) => {
                self.flow.uses.push((first, Use::NullTest));
                self.frame.push_other(1);
                return Ok(if true_for_object { StackTop::IsObject(first) } else { StackTop::IsNull(first) });
            }
            Some(JdkCall::Requires) => {
                self.current.last_required = Some(self.flow.root(first));
                self.flow.steps.push(Step::Survives(first, Proof::Required));
                self.push_new(Value::Like { of: first, proof: Proof::Required });
            }
            Some(JdkCall::Clones) => self.push_new(Value::Like { of: receiver, proof: Proof::Allocation }),
            Some(JdkCall::Makes(proof)) => self.push_new(Value::Object(proof)),
            None => {
                return Ok(self.push_yielded(
                    FlowKind::BoundaryCallReturn,
                    instruction,
                    TargetRef::ResultOf(method.id),
                    method.shape,
                    receiver,
                ));
            }
        }
        Ok(StackTop::Nothing)
    }

    fn emit_arguments(&mut self, call: &Instruction, method: Referenced, receiver: ValueId) {
        let mut slot = self.frame.slots.len() - usize::from(method.argument_slots);
        for (parameter, index) in parameter_descriptors(self.flow.members[method.id].descriptor).zip(0..=u8::MAX) {
            if let Some(argument) = self.frame.slots.get(slot).filter(|it| it.is_reference()) {
                let target = TargetRef::Argument { method: method.id, index };
                self.emit(FlowKind::TypeArgumentWrite, Before(call.offset as u16), target, argument.value(), receiver);
            }
            slot += usize::from(slot_count(parameter));
        }
    }

    fn construct(&mut self, call: &Instruction, constructor: Referenced) -> Result<()> {
        let object = self.frame.pop(1)?;
        let proof = match object {
            _ if object.is_uninitialized() => Proof::Allocation,
            Slot::UNINITIALIZED_THIS => {
                let is_own = self.flow.members[constructor.id].class == self.decl.name;
                let called = if is_own { Delegation::This(constructor.id) } else { Delegation::Super };
                let is_only_one = [Delegation::None, called].contains(&self.current.delegation);
                self.current.delegation = if is_only_one { called } else { Delegation::Unclear };
                if !is_own {
                    self.current.super_calls = (call.offset as u16, self.current.super_calls.1 + 1);
                }
                Proof::This
            }
            _ => return Ok(()),
        };
        let made = self.make(Value::Object(proof));
        self.frame.replace(object, made, proof == Proof::This || self.current.has_uninitialized_local);
        Ok(())
    }

    pub(super) fn call_dynamic(&mut self, instruction: &Instruction) -> Result<()> {
        let (bootstrap, name, descriptor) = self.bootstraps.call_site(self.class, instruction.constant())?;
        let (argument_slots, shape) = call_shape(descriptor)?;
        let arguments = self.frame.top(argument_slots.into())?.to_vec();
        self.frame.discard(arguments.len())?;
        let first = arguments.first().map_or(ValueId::UNTRACKED, |it| it.value());
        let first_value = self.flow.values.next_id();
        let note_call = |this: &mut Self, callee| {
            if this.demand.trails {
                let member = this.flow.members.push(MemberRef { class: "", name, descriptor });
                let (offset, arguments) = (instruction.offset as u16, by_parameter(descriptor, &arguments).collect());
                this.note_call(Call {
                    offset,
                    member,
                    callee,
                    receiver: ValueId::UNTRACKED,
                    arguments,
                    result: first_value,
                });
            }
        };
        let Bootstrap::Lambda { erased_type, body, is_plain, .. } = bootstrap else {
            let is_test = bootstrap == Bootstrap::Switch && !self.was_required(first);
            self.flow
                .uses
                .extend(arguments.iter().map(|it| (it.value(), if is_test { Use::NullTest } else { Use::Other })));
            self.push_shaped(
                shape,
                if bootstrap == Bootstrap::Concatenation {
                    Value::Object(Proof::Concatenation)
                } else {
                    Value::Unknown
                },
            );
            if bootstrap == Bootstrap::Other {
                note_call(self, Callee::Static);
            }
            return Ok(());
        };
        let (handled, function) = (self.class.handled_member(body)?, self.make(Value::Object(Proof::Lambda)));
        let own =
            (handled.class == self.decl.name).then(|| self.decl.method(handled.name, handled.descriptor)).flatten();
        let lambda = own.filter(|&id| matches!(self.decl.methods[id].role, MethodRole::Lambda(_)));
        // An instance method takes the first captured value as `this`.
        let skipped = usize::from(lambda.is_some_and(|id| !self.decl.methods[id].access.any(Access::STATIC)));
        for (value, index) in by_parameter(descriptor, &arguments).skip(skipped).zip(0..=u8::MAX) {
            self.flow.uses.push((value, lambda.map_or(Use::Other, |body| Use::Captured { body, index })));
        }

        let interface =
            descriptor.rsplit(')').next().and_then(|it| it.strip_prefix('L')?.strip_suffix(';')).unwrap_or_default();
        let method_type = self.class.method_type(erased_type)?;
        let implements = self.flow.members.push(MemberRef { class: interface, name, descriptor: method_type });
        let body =
            lambda.map_or_else(|| FunctionBody::Reference(self.flow.members.push(handled)), FunctionBody::Lambda);
        self.flow.functions.push(FunctionValue { value: function.value(), implements, body });
        let may_return_null =
            call_shape(method_type)?.1.is_reference() && call_shape(handled.descriptor)?.1.is_reference();
        if lambda.is_none() && is_plain && may_return_null {
            let (at, target) = (After(instruction.offset as u16), TargetRef::ReferenceResult(implements));
            self.emit(FlowKind::OverrideReturn, at, target, ValueId::UNTRACKED, function.value());
        }
        self.frame.push(function);
        note_call(
            self,
            match body {
                FunctionBody::Lambda(body) => Callee::Lambda { body, skipped: skipped as u8 },
                FunctionBody::Reference(member) => Callee::Reference(member),
            },
        );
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
}

/// The value in `slots` of each parameter of a method.
fn by_parameter(descriptor: &str, slots: &[Slot]) -> impl Iterator<Item = ValueId> {
    let starts = parameter_descriptors(descriptor)
        .scan(0, |next, it| Some(std::mem::replace(next, *next + usize::from(slot_count(it)))));
    starts.map(|start| slots.get(start).map_or(ValueId::UNTRACKED, |it| it.value()))
}
