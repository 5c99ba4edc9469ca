//! Finds the place and the value of each action in a method's code, or says why it has none.

use std::cell::OnceCell;

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::{
    AnnotationTarget, AttributeName, Code, Instruction, LiveRange, Member, MethodDescriptor, ThisSlot, slot_count,
};
use nullrtc_ir::{
    Access, Holder, InjectionPoint, InstrumentationAction, LifecycleHook, Name, PlanPlace, TargetRef, ValueCheck,
};

use crate::assembler::{Put, return_opcode};
use crate::callee::OBJECT;
use crate::check::Operand;
use crate::code::{CodeEditor, Point};
use crate::emitter::Emitter;
use crate::error::{Fault, Result, misfit};
use crate::observation::{Observer, SiteNumber};
use crate::original::Method;

/// Keeps its buffers from one method to the next.
#[derive(Default)]
pub(crate) struct MethodRewriter<'c> {
    editor: CodeEditor<'c>,
}

impl<'c> MethodRewriter<'c> {
    /// Writes the contents of the `Code` attribute with the actions of the plan's method `planned`.
    pub(crate) fn rewrite(
        &mut self,
        emitter: &mut Emitter,
        member: &Member,
        code: &Code<'c>,
        planned: usize,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let plan = &emitter.plan.methods[planned];
        let mut method = Method {
            code,
            holder: Holder::of_method(emitter.own_name, plan),
            descriptor: MethodDescriptor::parse(&plan.descriptor)?,
            is_static: member.access.any(Access::STATIC) || plan.name == "<clinit>",
            is_constructor: plan.name == "<init>",
            this_slot: None,
            locals: OnceCell::new(),
        };
        self.editor.start(code);
        let mut observer = Observer::start(emitter, &mut self.editor, &method, plan)?;
        for (index, action) in plan.actions.iter().enumerate() {
            let inserted = match action {
                InstrumentationAction::Check(check) => {
                    self.insert_check(emitter, &method, check, observer.reference_ahead_of(index))
                }
                InstrumentationAction::Hook(hook) => self.insert_hook(emitter, &mut method, *hook),
                InstrumentationAction::Observe(it) => observer.insert(emitter, &mut self.editor, &method, index, it),
            };
            inserted.map_err(|fault| fault.at(PlanPlace::Method { method: planned, action: Some(index) }))?;
        }
        self.editor.finish(emitter.class, code, out)
    }

    fn insert_check<'a>(
        &mut self,
        emitter: &mut Emitter<'a>,
        method: &Method<'_, 'c, '_>,
        check: &'a ValueCheck,
        followed_at: Option<SiteNumber>,
    ) -> Result<()> {
        match (check.at, &check.target) {
            (InjectionPoint::Before(offset), TargetRef::Argument { method: callee, index }) => {
                return self.insert_argument_check(emitter, method, check, offset, callee, *index);
            }
            (InjectionPoint::After(offset), TargetRef::ReferenceResult(implemented)) => {
                let site = self.editor.instruction(method.code, offset)?;
                if site.opcode != INVOKEDYNAMIC {
                    return Err(wrong_instruction(site, &check.target, "after"));
                }
                let wrap = |code: &mut Vec<u8>| {
                    emitter.put_wrapping(method.holder, check, site, implemented, followed_at, code).map(|()| 0)
                };
                return self.editor.insert(Point::After(site), wrap);
            }
            _ => {}
        }
        let (point, operand) = match check.at {
            InjectionPoint::Entry if method.is_constructor && check.target == TargetRef::Receiver => {
                return Err(misfit!("the receiver of a constructor cannot be used before super(...)"));
            }
            InjectionPoint::Entry => {
                (Point::Entry, emitter.entry_operand(check, &method.descriptor, method.is_static)?)
            }
            InjectionPoint::Before(offset) => {
                let instruction = self.editor.instruction(method.code, offset)?;
                (Point::Before(instruction), consumed_value(emitter, method, instruction, &check.target)?)
            }
            InjectionPoint::After(offset) => {
                let instruction = self.editor.instruction(method.code, offset)?;
                (Point::After(instruction), produced_value(emitter, instruction, &check.target)?)
            }
            InjectionPoint::Exit => {
                return Err(misfit!("only a bridge has an Exit; a method is checked Before each of its returns"));
            }
        };
        self.editor.insert(point, |code| emitter.put_check(method.holder, check, operand, code))
    }

    /// The arguments that lie above the checked one wait in spare variables.
    fn insert_argument_check<'a>(
        &mut self,
        emitter: &mut Emitter<'a>,
        method: &Method<'_, 'c, '_>,
        check: &'a ValueCheck,
        offset: u16,
        callee: &str,
        index: u8,
    ) -> Result<()> {
        let call = self.editor.instruction(method.code, offset)?;
        if !(INVOKEVIRTUAL..=INVOKEINTERFACE).contains(&call.opcode) {
            return Err(wrong_instruction(call, &check.target, "before"));
        }
        let parameters = MethodDescriptor::parse(member_descriptor(emitter, call, callee)?)?.parameters;
        let Some([checked, later @ ..]) = parameters.get(usize::from(index)..) else {
            return Err(misfit!("there is no argument {index}: the method has {}, counted from 0", parameters.len()));
        };
        let operand = emitter.stack_operand(checked)?;
        let first = self.editor.spare_locals(later.iter().map(|ty| slot_count(ty)).sum())?;
        let spares = Vec::from_iter(
            later.iter().scan(first, |next, ty| Some((ty, std::mem::replace(next, *next + slot_count(ty))))),
        );
        self.editor.insert(Point::Before(call), |code| {
            spares.iter().rev().for_each(|&(ty, slot)| code.put_variable(ISTORE, ty, slot));
            let stack = emitter.put_check(method.holder, check, operand, code)?;
            spares.iter().for_each(|&(ty, slot)| code.put_variable(ILOAD, ty, slot));
            Ok(stack)
        })
    }

    fn insert_hook(
        &mut self,
        emitter: &mut Emitter,
        method: &mut Method<'_, 'c, '_>,
        hook: LifecycleHook,
    ) -> Result<()> {
        if !method.is_constructor {
            return Err(misfit!("a hook belongs in a constructor"));
        }
        let point = match hook {
            LifecycleHook::Enter { .. } => Point::Entry,
            LifecycleHook::Commit { offset, .. } => {
                let instruction = self.editor.instruction(method.code, offset)?;
                if instruction.opcode != RETURN {
                    return Err(misfit!("a commit goes before a return, and the instruction at {offset} is none"));
                }
                let this_slot = method
                    .this_slot
                    .get_or_insert_with(|| ThisSlot::of(emitter.class, method.code, &method.descriptor));
                if !this_slot.holds_this_at(instruction.offset) {
                    return Err(misfit!("the constructor no longer has `this` in slot 0 at {offset}, to commit it"));
                }
                Point::Before(instruction)
            }
        };
        self.editor.insert(point, |code| emitter.put_hook(hook, code))
    }
}

/// The value that `instruction` takes from the top of the stack, if that is bound for `target`.
fn consumed_value(
    emitter: &Emitter,
    method: &Method,
    instruction: Instruction,
    target: &TargetRef<Name>,
) -> Result<Operand> {
    let result = method.descriptor.result;
    let descriptor = match (target, instruction.opcode) {
        (TargetRef::Return, opcode) if opcode == return_opcode(result) => result,
        (TargetRef::Field(name), PUTFIELD | PUTSTATIC) => member_descriptor(emitter, instruction, name)?,
        (TargetRef::ArrayComponent, AASTORE) => OBJECT,
        (TargetRef::Local { slot, .. }, _) if instruction.variable() == Some((ASTORE, *slot)) => {
            require_declared_local(method, *slot, instruction)?;
            OBJECT
        }
        _ => return Err(wrong_instruction(instruction, target, "before")),
    };
    emitter.stack_operand(descriptor)
}

/// An `astore` may also store a return address or an uninitialized object, and passing either to a method fails to
/// verify. Neither is ever a variable of the source.
fn require_declared_local(method: &Method, slot: u16, store: Instruction) -> Result<()> {
    let locals = method.locals.get_or_init(|| declared_locals(method.code));
    let after = locals.partition_point(|it| (it.slot, it.offsets.start) <= (slot, store.end() as u32));
    match locals[..after].last() {
        Some(local) if local.slot == slot && local.offsets.contains(&(store.end() as u32)) => Ok(()),
        _ => Err(misfit!(
            "the value stored before {} is not known to be an initialized object in a declared local",
            store.offset
        )),
    }
}

fn declared_locals(code: &Code) -> Vec<LiveRange> {
    let mut locals = Vec::new();
    // A damaged table is reported when it is moved.
    _ = code.visit_variables(AttributeName::LocalVariableTable, |variable| locals.push(variable.range));
    if locals.is_empty() {
        for on_type in code.attributes.type_annotations() {
            if let AnnotationTarget::Local(ranges) = on_type.target {
                locals.extend(ranges);
            }
        }
    }
    locals.sort_unstable_by_key(|it| (it.slot, it.offsets.start, it.offsets.end));
    locals
}

/// The value that `instruction` leaves on the stack, if that comes from `target`.
fn produced_value(emitter: &Emitter, instruction: Instruction, target: &TargetRef<Name>) -> Result<Operand> {
    let descriptor = match (target, instruction.opcode) {
        (TargetRef::Field(name), GETFIELD | GETSTATIC) => member_descriptor(emitter, instruction, name)?,
        (TargetRef::ResultOf(name), INVOKEVIRTUAL..=INVOKEINTERFACE) => {
            MethodDescriptor::visit(member_descriptor(emitter, instruction, name)?, drop)?
        }
        (TargetRef::ArrayComponent, AALOAD) => OBJECT,
        _ => return Err(wrong_instruction(instruction, target, "after")),
    };
    emitter.stack_operand(descriptor)
}

fn member_descriptor<'a>(emitter: &Emitter<'a>, instruction: Instruction, expected: &str) -> Result<&'a str> {
    let member = emitter.class.member(instruction.constant())?;
    if expected.strip_prefix(member.class).and_then(|rest| rest.strip_prefix('.')) != Some(member.name) {
        let (offset, class, name) = (instruction.offset, member.class, member.name);
        return Err(misfit!("the instruction at {offset} names {class}.{name}, not {expected}"));
    }
    Ok(member.descriptor)
}

fn wrong_instruction(instruction: Instruction, target: &TargetRef<Name>, side: &str) -> Fault {
    let place = match target {
        TargetRef::Parameter(_) | TargetRef::Receiver => "at entry",
        TargetRef::Return => "before a return",
        TargetRef::ResultOf(_) => "after the call",
        TargetRef::Argument { .. } => "before the call",
        TargetRef::ReferenceResult(_) => "after the invokedynamic that makes it",
        TargetRef::Field(_) => "before a write or after a read of it",
        TargetRef::ArrayComponent => "before an aastore or after an aaload",
        TargetRef::Local { .. } => "before an astore to that slot",
    };
    misfit!("{target} is checked {place}, not {side} the instruction at {}", instruction.offset)
}
