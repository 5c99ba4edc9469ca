//! Assembles one check: copy the value, load the message and any site key, call, and drop any result.

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::{MethodDescriptor, slot_count};
use nullrtc_ir::{Holder, PlanPlace, Recipe, SiteKey, StaticMethod, TargetRef, Test, ValueCheck};

use crate::assembler::Put;
use crate::callee::{Callee, OBJECT, STRING, ValueType};
use crate::emitter::Emitter;
use crate::error::{Result, misfit};
use crate::pool::MemberKind;

/// The value that a check tests.
#[derive(Clone, Copy)]
pub(crate) struct Operand {
    ty: ValueType,
    /// The parameter's slot, or nothing for the top of the stack.
    slot: Option<u8>,
}

/// The message, and then any site key.
pub(crate) fn text_parameters(takes_site_key: bool) -> &'static [&'static str] {
    if takes_site_key { &[STRING, STRING] } else { &[STRING] }
}

impl<'a> Emitter<'a> {
    /// Appends the check to `code`, and tells how much stack it needs.
    pub(crate) fn put_check(
        &mut self,
        holder: Holder,
        check: &'a ValueCheck,
        operand: Operand,
        code: &mut Vec<u8>,
    ) -> Result<u16> {
        let callee = self.callee(&check.require, operand.ty)?;
        let descriptor = operand.ty.descriptor();
        match operand.slot {
            Some(slot) => code.put_load(descriptor, slot),
            None if operand.ty == ValueType::Long => code.push(DUP2),
            None => code.push(DUP),
        }
        let text_slots = self.put_test_call(callee, &check.message, SiteKey::of_check(holder, check), code)?;
        Ok(slot_count(descriptor) + text_slots)
    }

    /// Passes the top of the stack to `callee`, and tells how many slots the other arguments take.
    pub(crate) fn put_test_call(
        &mut self,
        callee: Callee,
        message: &'a str,
        site: SiteKey,
        code: &mut Vec<u8>,
    ) -> Result<u16> {
        code.put_ldc(self.pool.string(message.into())?);
        if callee.takes_site_key {
            code.put_ldc(self.pool.string(site.encode(self.plan.own).into())?);
        }
        callee.put_call(code);
        Ok(text_parameters(callee.takes_site_key).len() as u16)
    }

    /// The parameter or receiver that a check at entry tests.
    pub(crate) fn entry_operand(
        &self,
        check: &ValueCheck,
        descriptor: &MethodDescriptor,
        is_static: bool,
    ) -> Result<Operand> {
        match check.target {
            TargetRef::Receiver if is_static => Err(misfit!("a static method has no receiver")),
            TargetRef::Receiver => Ok(Operand { ty: ValueType::Own, slot: Some(0) }),
            TargetRef::Parameter(index) => {
                let parameters = &descriptor.parameters;
                let Some((earlier, [ty, ..])) = parameters.split_at_checked(index.into()) else {
                    let count = parameters.len();
                    return Err(misfit!("there is no parameter {index}: the method has {count}, counted from 0"));
                };
                let slot = u16::from(!is_static) + earlier.iter().map(|ty| slot_count(ty)).sum::<u16>();
                let slot = u8::try_from(slot).map_err(|_| misfit!("the parameters take more than 255 slots"))?;
                Ok(Operand { slot: Some(slot), ..self.stack_operand(ty)? })
            }
            ref target => Err(misfit!("only a parameter or the receiver can be checked at entry, not {target}")),
        }
    }

    /// The top of the stack, where it has the type `descriptor`.
    pub(crate) fn stack_operand(&self, descriptor: &str) -> Result<Operand> {
        let ty = match descriptor.as_bytes() {
            [b'L', class @ .., b';'] if class == self.own_name.as_bytes() => ValueType::Own,
            [b'L' | b'[', ..] => ValueType::Reference,
            b"I" => ValueType::Int,
            b"J" => ValueType::Long,
            b"V" => return Err(misfit!("there is no value to check: the method returns void")),
            _ => return Err(misfit!("only a reference, an int or a long can be checked, not type {descriptor}")),
        };
        Ok(Operand { ty, slot: None })
    }

    pub(crate) fn recipe(&self, name: &str) -> Result<&'a Recipe> {
        self.recipes.get(name).ok_or_else(|| misfit!("the plan has no recipe called {name:?}"))
    }

    /// The constant for a method of a recipe, which must take exactly these parameters around the texts.
    pub(crate) fn static_method(
        &mut self,
        method: &StaticMethod,
        leading: &[&str],
        takes_site_key: bool,
        trailing: &[&str],
    ) -> Result<Callee> {
        let parameters = [leading, text_parameters(takes_site_key), trailing].concat();
        self.require_method_name(&method.name)?;
        let descriptor = self.require_descriptor(&method.descriptor)?;
        if descriptor.parameters[..] != parameters {
            return Err(misfit!("the descriptor of {} must start with ({})", method.name, parameters.concat()));
        }
        let class = self.named_class(&method.class)?;
        let constant = self.pool.member(MemberKind::Method, class, &method.name, &method.descriptor)?;
        Ok(Callee { constant, result_slots: slot_count(descriptor.result), takes_site_key })
    }

    fn callee(&mut self, name: &'a str, ty: ValueType) -> Result<Callee> {
        if let Some(&callee) = self.callees.get(&(name, ty)) {
            return Ok(callee);
        }
        let recipe = self.recipe(name)?;
        let test = match recipe {
            Recipe::Call(_) => Test::Present,
            Recipe::Helper { test, .. } | Recipe::Assertion { test, .. } => *test,
        };
        let callee = match (test, ty, recipe) {
            (Test::Present | Test::AtLeast(_) | Test::AllPresent(_), ValueType::Own, _) => {
                self.callee(name, ValueType::Reference)?
            }
            (Test::Present | Test::AllPresent(_), ValueType::Int | ValueType::Long, _) => {
                return Err(misfit!("{name} applies to a reference, but this value is a number"));
            }
            (Test::Constructed, ValueType::Reference | ValueType::Int | ValueType::Long, _) => {
                return Err(misfit!("{name} applies only to a value whose declared type is the class itself"));
            }
            (.., Recipe::Call(method)) => self
                .static_method(method, &[OBJECT], recipe.takes_site_key(), &[])
                .map_err(|fault| fault.at(PlanPlace::Recipe(name.into())))?,
            (.., Recipe::Helper { .. } | Recipe::Assertion { .. }) => self.add_test_helper(name, test, ty)?,
        };
        self.callees.insert((name, ty), callee);
        Ok(callee)
    }
}
