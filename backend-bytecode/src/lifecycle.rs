//! The flags that tell whether an object is under construction, and the code that writes and reads them.

use std::collections::BTreeSet;

use nullrtc_classfile::opcode::*;
use nullrtc_ir::{Access, ConstructionPlan, InstrumentationAction, LifecycleHook, PlanPlace, SiteKey, Test};
use rustc_hash::FxHashSet;

use crate::additions::Flag;
use crate::assembler::{Body, Jump, Put};
use crate::callee::ValueType;
use crate::emitter::Emitter;
use crate::error::{Result, misfit};
use crate::pool::MemberKind;

/// The object and a flag's value.
const HOOK_STACK: u16 = 2;

impl<'a> Emitter<'a> {
    /// Appends the hook to `code`, and tells how much stack it needs.
    pub(crate) fn put_hook(&mut self, hook: LifecycleHook, code: &mut Vec<u8>) -> Result<u16> {
        match hook {
            LifecycleHook::Enter { depth, exempt } => {
                for flag in flags_of_entry(depth, exempt) {
                    code.extend([ALOAD_0, ICONST_1]);
                    code.put_instruction(PUTFIELD, self.flag(flag)?);
                }
            }
            LifecycleHook::Commit { depth, verify, .. } => {
                code.push(ALOAD_0);
                code.put_instruction(INVOKESTATIC, self.commit_helper(depth, verify)?);
            }
        }
        Ok(HOOK_STACK)
    }

    /// Tests the object in slot 0. The code goes on if it is constructed, and takes one of the jumps if not.
    pub(crate) fn put_constructed_test(&mut self, body: &mut Body) -> Result<Vec<Jump>> {
        let fields = self.required_fields()?;
        body.code.push(ALOAD_0);
        let mut constructed = vec![body.jump(IFNULL)];
        constructed.push(jump_on_field(body, self.flag(Flag::Entered(0))?, IFEQ));
        for flag in self.set_flags().clone() {
            let Flag::Exempt(depth) = flag else { continue };
            let not_outermost = self.outer_flag(depth)?.map(|outer| jump_on_field(body, outer, IFNE));
            constructed.push(jump_on_field(body, self.flag(flag)?, IFNE));
            body.land(not_outermost)?;
        }
        let failures = fields.into_iter().map(|field| jump_on_field(body, field, IFNULL)).collect();
        body.land(constructed)?;
        Ok(failures)
    }

    fn commit_helper(&mut self, depth: u8, verify: bool) -> Result<u16> {
        if let Some(&helper) = self.lifecycle.commit_helpers.get(&(depth, verify)) {
            return Ok(helper);
        }
        let mut body = Body::new(HOOK_STACK, 1);
        if let Some(outer) = self.outer_flag(depth)? {
            let outermost = jump_on_field(&mut body, outer, IFEQ);
            body.code.push(RETURN);
            body.land([outermost])?;
        }
        if verify {
            let construction = self.construction()?;
            self.put_field_checks(construction, &mut body).map_err(|fault| fault.at(PlanPlace::Construction))?;
        }
        body.code.extend([ALOAD_0, ICONST_0]);
        body.code.put_instruction(PUTFIELD, self.flag(Flag::Entered(0))?);
        body.code.push(RETURN);
        let helper = self.add_helper("commit", &format!("({})V", self.own_type()), &body)?;
        self.lifecycle.commit_helpers.insert((depth, verify), helper);
        Ok(helper)
    }

    fn put_field_checks(&mut self, construction: &'a ConstructionPlan, body: &mut Body) -> Result<()> {
        let helper = match self.lifecycle.field_test_helper {
            Some(helper) => helper,
            None => self.add_test_helper(&construction.require, Test::Present, ValueType::Reference)?,
        };
        self.lifecycle.field_test_helper = Some(helper);
        for (field, constant) in construction.fields.iter().zip(self.required_fields()?) {
            body.code.push(ALOAD_0);
            body.code.put_instruction(GETFIELD, constant);
            let site = SiteKey::of_commit(self.own_name, field);
            let text_slots = self.put_test_call(helper, &field.message, site, &mut body.code)?;
            body.max_stack = body.max_stack.max(1 + text_slots);
        }
        Ok(())
    }

    fn construction(&self) -> Result<&'a ConstructionPlan> {
        let missing = || misfit!("this needs the class's `construction`, which says when an object is complete");
        self.plan.construction.as_ref().ok_or_else(missing)
    }

    /// The constants of the fields that a complete object has set.
    fn required_fields(&mut self) -> Result<Vec<u16>> {
        let class = self.class;
        let mut declared = FxHashSet::default();
        for field in class.fields().iter().filter(|field| !field.access.any(Access::STATIC)) {
            declared.insert((class.utf8(field.name)?, class.utf8(field.descriptor)?));
        }
        let constants = self.construction()?.fields.iter().map(|field| {
            let (name, descriptor) = (field.name.as_str(), field.descriptor.as_str());
            if !declared.contains(&(name, descriptor)) {
                return Err(misfit!("the class declares no instance field {name} of type {descriptor}"));
            }
            if !descriptor.starts_with(['L', '[']) {
                return Err(misfit!("field {name} is primitive, so it cannot be unset"));
            }
            self.pool.member(MemberKind::Field, class.this_class(), name, descriptor)
        });
        constants.collect::<Result<_>>().map_err(|fault| fault.at(PlanPlace::Construction))
    }

    /// The flag of the constructors that call one of `depth`, if there are any.
    fn outer_flag(&mut self, depth: u8) -> Result<Option<u16>> {
        let outer = depth.checked_add(1).map(Flag::Entered).filter(|outer| self.set_flags().contains(outer));
        outer.map(|outer| self.flag(outer)).transpose()
    }

    fn set_flags(&mut self) -> &BTreeSet<Flag> {
        self.lifecycle.set_flags.get_or_insert_with(|| {
            let entries = self.plan.actions().filter_map(|action| match *action {
                InstrumentationAction::Hook(LifecycleHook::Enter { depth, exempt }) => {
                    Some(flags_of_entry(depth, exempt))
                }
                _ => None,
            });
            entries.flatten().collect()
        })
    }

    fn flag(&mut self, flag: Flag) -> Result<u16> {
        if let Some(&constant) = self.lifecycle.flags.get(&flag) {
            return Ok(constant);
        }
        if self.is_interface() {
            return Err(misfit!("an interface has no constructors to track"));
        }
        let constant = match flag {
            Flag::Entered(depth) => self.add_flag("constructing", depth)?,
            Flag::Exempt(depth) => self.add_flag("exempt", depth)?,
        };
        self.lifecycle.flags.insert(flag, constant);
        Ok(constant)
    }
}

fn flags_of_entry(depth: u8, exempt: bool) -> impl Iterator<Item = Flag> {
    [Flag::Entered(depth)].into_iter().chain(exempt.then_some(Flag::Exempt(depth)))
}

fn jump_on_field(body: &mut Body, field: u16, opcode: u8) -> Jump {
    body.code.push(ALOAD_0);
    body.code.put_instruction(GETFIELD, field);
    body.jump(opcode)
}
