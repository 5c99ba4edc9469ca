//! The observations around one call.

use nullrtc_classfile::opcode::*;
use nullrtc_classfile::{Instruction, MethodDescriptor, slot_count};
use nullrtc_ir::{InjectionPoint, Observing};

use super::assembly::Assembly;
use super::misplaced;
use crate::assembler::Put;
use crate::callee::OBJECT;
use crate::code::CodeEditor;
use crate::error::{Result, misfit};

#[derive(Clone, Copy)]
pub(super) struct OpenCall<'p> {
    pub(super) offset: usize,
    /// The variable for the time of its start. Those for the operands that it `keeps` follow.
    pub(super) since: u16,
    pub(super) keeps: &'p [u8],
}

impl OpenCall<'_> {
    /// Takes the arguments that lie above the deepest kept operand off the stack, and puts them back.
    pub(super) fn start<'x, 'e, 'a>(
        &self,
        it: &'x mut Assembly<'e, 'a>,
        editor: &mut CodeEditor,
        call: Instruction,
    ) -> Result<&'x mut Assembly<'e, 'a>> {
        let class = it.emitter.class;
        let descriptor = match call.opcode {
            INVOKEDYNAMIC => class.call_site(call.constant())?.1.1,
            _ => class.member(call.constant())?.descriptor,
        };
        let receiver = (!matches!(call.opcode, INVOKESTATIC | INVOKEDYNAMIC)).then_some(OBJECT);
        let operands = Vec::from_iter(receiver.into_iter().chain(MethodDescriptor::parse(descriptor)?.parameters));
        let is_reference = |ty: &str| ty.starts_with(['L', '[']);
        if let Some(odd) = self
            .keeps
            .iter()
            .find(|&&it| !operands.get(usize::from(it)).is_some_and(|&ty| is_reference(ty) || ty == "I" && it > 0))
        {
            return Err(misfit!("the call at {} has no reference for operand {odd}", call.offset));
        }

        let deepest = self.keeps.iter().min().map_or(operands.len(), |&it| it.into());
        let above = || operands.iter().copied().enumerate().skip(deepest + 1);
        let mut spare = editor.spare_locals(above().map(|(_, ty)| slot_count(ty)).sum())?;
        let moved = Vec::from_iter(above().map(|(operand, ty)| {
            let next = spare + slot_count(ty);
            (ty, self.slot_of(operand), std::mem::replace(&mut spare, next))
        }));
        moved.iter().rev().for_each(|&(ty, kept, spare)| it.code.put_variable(ISTORE, ty, kept.unwrap_or(spare)));
        if let Some(slot) = self.slot_of(deepest) {
            it.bytes(&[DUP]).code.put_variable(ISTORE, operands[deepest], slot);
        }
        for &(ty, kept, spare) in &moved {
            it.code.put_variable(ILOAD, ty, kept.unwrap_or(spare));
            if kept.is_none() && is_reference(ty) {
                it.code.put_clear(spare);
            }
        }
        it.hook_without_site("now", "", "I")?.code.put_variable(ISTORE, "I", self.since);
        Ok(it)
    }

    pub(super) fn observe<'x, 'e, 'a>(
        &self,
        it: &'x mut Assembly<'e, 'a>,
        does: &Observing,
        at: InjectionPoint,
    ) -> Result<&'x mut Assembly<'e, 'a>> {
        let is_after = matches!(at, InjectionPoint::After(_));
        match *does {
            Observing::Argument { ref from, .. } => it.trail(from)?.hook("argument", "O", "V"),
            Observing::Open { operand, .. } => self.load(it, &[Some(operand)])?.hook("open", "O", "V"),
            Observing::Give { operand, .. } => self.load(it, &[Some(operand)])?.hook("give", "O", "V"),
            Observing::Fill { container: None, key, .. } if is_after => {
                self.load_with_time(it.bytes(&[DUP]), &[key])?.hook("fill", "OOI", "V")
            }
            Observing::Fill { container: container @ Some(_), key, .. } => {
                self.load_with_time(it, &[container, key])?.hook("fill", "OOI", "V")
            }
            Observing::SetField { target, name, .. } => {
                self.load_with_time(it, &[Some(target), Some(name)])?.hook("setField", "OOI", "V")
            }
            Observing::Result { container, key, into, .. } if is_after => {
                self.load_with_time(it.profile()?.bytes(&[DUP]), &[container, key])?.hook("result", "OOOI", "O")?;
                Ok(self.let_go(it.store(Some(into))))
            }
            Observing::Element { into, .. } if is_after && self.keeps == [0, 1] => {
                self.load(it.profile()?.bytes(&[DUP]), &[Some(0)])?.code.put_variable(ILOAD, "I", self.since + 2);
                self.load_with_time(it, &[])?.hook("element", "OOII", "O")?;
                Ok(self.let_go(it.store(Some(into))))
            }
            Observing::CallEnd if is_after => {
                Ok(self.let_go(self.load_with_time(it, &[])?.hook_without_site("ended", "I", "V")?))
            }
            _ => Err(misplaced(does, at)),
        }
    }

    /// Null stands for an operand that is absent.
    fn load<'x, 'e, 'a>(
        &self,
        it: &'x mut Assembly<'e, 'a>,
        operands: &[Option<u8>],
    ) -> Result<&'x mut Assembly<'e, 'a>> {
        for operand in operands {
            let not_kept = |operand| misfit!("the start of the call does not keep operand {operand}");
            match *operand {
                Some(operand) => it.load(self.slot_of(operand.into()).ok_or_else(|| not_kept(operand))?),
                None => it.bytes(&[ACONST_NULL]),
            };
        }
        Ok(it)
    }

    fn load_with_time<'x, 'e, 'a>(
        &self,
        it: &'x mut Assembly<'e, 'a>,
        operands: &[Option<u8>],
    ) -> Result<&'x mut Assembly<'e, 'a>> {
        self.load(it, operands)?.code.put_variable(ILOAD, "I", self.since);
        Ok(it)
    }

    /// An operand that stayed in its variable would be kept alive.
    fn let_go<'x, 'e, 'a>(&self, it: &'x mut Assembly<'e, 'a>) -> &'x mut Assembly<'e, 'a> {
        self.keeps.iter().filter_map(|&operand| self.slot_of(operand.into())).for_each(|slot| it.code.put_clear(slot));
        it
    }

    fn slot_of(&self, operand: usize) -> Option<u16> {
        let place = self.keeps.iter().take(u8::MAX.into()).position(|&kept| usize::from(kept) == operand)?;
        Some(self.since + 1 + place as u16)
    }
}
