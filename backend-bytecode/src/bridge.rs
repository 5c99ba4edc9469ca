//! Overrides that run their checks around a call to the inherited method.

use std::borrow::Cow;

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::{AttributeName, MethodDescriptor, slot_count};
use nullrtc_ir::{Access, BridgePlan, Holder, InjectionPoint, InstrumentationAction, PlanPlace, TargetRef, Visibility};
use rustc_hash::FxHashSet;

use crate::assembler::{Body, Put, return_opcode};
use crate::emitter::Emitter;
use crate::error::{Result, misfit};
use crate::members::NewAttribute;
use crate::pool::MemberKind;
use crate::serial_version::keep_serial_version;

const FINAL_IN_OBJECT: [(&str, &str); 6] = [
    ("getClass", "()Ljava/lang/Class;"),
    ("notify", "()V"),
    ("notifyAll", "()V"),
    ("wait", "()V"),
    ("wait", "(J)V"),
    ("wait", "(JI)V"),
];

pub(crate) fn add_bridges(emitter: &mut Emitter) -> Result<()> {
    let (class, bridges) = (emitter.class, &emitter.plan.bridges);
    if bridges.is_empty() {
        return Ok(());
    }
    let mut declared = FxHashSet::default();
    for method in class.methods() {
        declared.insert((class.utf8(method.name)?, class.utf8(method.descriptor)?));
    }
    let mut added = FxHashSet::default();
    for (index, bridge) in bridges.iter().enumerate() {
        let key @ (name, descriptor) = (bridge.name.as_str(), bridge.descriptor.as_str());
        let result = if declared.contains(&key) {
            Err(misfit!("the class declares {name}{descriptor} itself, so it cannot get a bridge of that name"))
        } else if FINAL_IN_OBJECT.contains(&key) {
            Err(misfit!("{name} is final in Object, so a bridge cannot override it"))
        } else if !added.insert(key) {
            Err(misfit!("the plan lists bridge {name}{descriptor} twice"))
        } else {
            add_bridge(emitter, bridge, index)
        };
        result.map_err(|fault| fault.at(PlanPlace::Bridge { bridge: index, action: None }))?;
    }
    keep_serial_version(emitter).map_err(|fault| fault.at(PlanPlace::Bridge { bridge: 0, action: None }))
}

/// The class's bytes, with each compiler's bridge calling the added override in place of the inherited method.
///
/// For `class User extends Legacy implements Sink<String>`, javac's `put(Object)` calls `super.put(String)`, and so
/// would pass by the checks.
pub(crate) fn reroute_compilers_bridges<'a>(emitter: &mut Emitter<'a>) -> Result<Cow<'a, [u8]>> {
    /// `max_stack`, `max_locals` and the length of the code.
    const CODE_HEADER: usize = 8;
    let (class, added) = (emitter.class, &emitter.plan.bridges);
    let mut bytes = Cow::Borrowed(class.bytes());
    let Some(superclass) = class.superclass().filter(|_| !added.is_empty()) else { return Ok(bytes) };
    for method in class.methods().iter().filter(|method| method.access.any(Access::BRIDGE)) {
        let attribute = class.attributes_of(method).find(AttributeName::Code);
        let Some((attribute, code)) = attribute.zip(class.code(method)) else { continue };
        for call in code.instructions()?.iter().filter(|it| it.opcode == INVOKESPECIAL) {
            let callee = class.member(call.constant())?;
            let is_added = added.iter().any(|it| it.name == callee.name && it.descriptor == callee.descriptor);
            if is_added && callee.class == class.class_name(superclass)? {
                let own =
                    emitter.pool.member(MemberKind::Method, class.this_class(), callee.name, callee.descriptor)?;
                let operand = attribute.offset() + CODE_HEADER + call.offset + 1;
                bytes.to_mut()[operand..][..2].copy_from_slice(&own.to_be_bytes());
            }
        }
    }
    Ok(bytes)
}

fn add_bridge<'a>(emitter: &mut Emitter<'a>, bridge: &'a BridgePlan, index: usize) -> Result<()> {
    let superclass = emitter.class.superclass().filter(|_| !emitter.is_interface());
    let superclass = superclass.ok_or_else(|| misfit!("a bridge needs a superclass to call; an interface has none"))?;
    emitter.require_method_name(&bridge.name)?;
    let descriptor = emitter.require_descriptor(&bridge.descriptor)?;
    let argument_slots = 1 + descriptor.parameters.iter().map(|ty| slot_count(ty)).sum::<u16>();
    if argument_slots > 255 {
        return Err(misfit!("the parameters take more than 255 slots"));
    }

    let mut body = Body::new(argument_slots.max(slot_count(descriptor.result)), argument_slots);
    let holder = Holder::of_bridge(emitter.own_name, bridge);
    let mut exit_checks = Vec::new();
    for (action_index, action) in bridge.actions.iter().enumerate() {
        let stack = put_action(emitter, holder, action, &descriptor, &mut body.code, &mut exit_checks)
            .map_err(|fault| fault.at(PlanPlace::Bridge { bridge: index, action: Some(action_index) }))?;
        body.max_stack = body.max_stack.max(stack);
    }
    body.code.push(ALOAD_0);
    let mut slot = 1;
    for parameter in &descriptor.parameters {
        body.code.put_load(parameter, slot);
        slot += slot_count(parameter) as u8;
    }
    let inherited = emitter.pool.member(MemberKind::Method, superclass, &bridge.name, &bridge.descriptor)?;
    body.code.put_instruction(INVOKESPECIAL, inherited);
    body.code.append(&mut exit_checks);
    body.code.push(return_opcode(descriptor.result));

    let visibility = match bridge.visibility {
        Visibility::Public => Access::PUBLIC,
        Visibility::Protected => Access::PROTECTED,
    };
    let access = visibility | Access::BRIDGE | if bridge.varargs { Access::VARARGS } else { 0 };
    let attributes = copied_attributes(emitter, bridge)?;
    emitter.add_method(access, &bridge.name, &bridge.descriptor, &body, attributes)
}

/// Appends the action to `entry` or `exit`, and tells how high the stack gets.
fn put_action<'a>(
    emitter: &mut Emitter<'a>,
    holder: Holder,
    action: &'a InstrumentationAction,
    descriptor: &MethodDescriptor,
    entry: &mut Vec<u8>,
    exit: &mut Vec<u8>,
) -> Result<u16> {
    let InstrumentationAction::Check(check) = action else {
        return Err(misfit!("a bridge can hold only checks"));
    };
    match (check.at, &check.target) {
        (InjectionPoint::Entry, _) => {
            emitter.put_check(holder, check, emitter.entry_operand(check, descriptor, false)?, entry)
        }
        (InjectionPoint::Exit, TargetRef::Return) => {
            let operand = emitter.stack_operand(descriptor.result)?;
            Ok(slot_count(descriptor.result) + emitter.put_check(holder, check, operand, exit)?)
        }
        (InjectionPoint::Exit, target) => Err(misfit!("only the return value can be checked at exit, not {target}")),
        _ => Err(misfit!("a bridge has no offsets: its checks are at Entry or Exit")),
    }
}

fn copied_attributes(emitter: &mut Emitter, bridge: &BridgePlan) -> Result<Vec<NewAttribute>> {
    let mut attributes = Vec::new();
    if let Some(signature) = &bridge.signature {
        attributes.push(("Signature", emitter.pool.utf8(signature)?.to_be_bytes().to_vec()));
    }
    if !bridge.exceptions.is_empty() {
        let mut table = Vec::new();
        table.put_u16(u16::try_from(bridge.exceptions.len()).map_err(|_| misfit!("there are too many exceptions"))?);
        for exception in &bridge.exceptions {
            table.put_u16(emitter.named_class(exception)?);
        }
        attributes.push(("Exceptions", table));
    }
    Ok(attributes)
}
