//! The pieces that the code of an observation is made of.

use nullrtc_classfile::opcode::*;
use nullrtc_ir::{Carrier, HOOKS, Shadow};

use super::sites::SiteNumber;
use crate::assembler::Put;
use crate::callee::{OBJECT, STRING};
use crate::code::{CodeEditor, Point};
use crate::emitter::Emitter;
use crate::error::{Result, misfit};
use crate::pool::MemberKind;

/// The most that a hook takes: a value, a container, a key, a time, a table of sites and a number.
const MAX_STACK: u16 = 6;

pub(super) struct Assembly<'e, 'a> {
    pub(super) emitter: &'e mut Emitter<'a>,
    pub(super) code: Vec<u8>,
    first_shadow: u16,
    /// The site of the observation's literal, and its own.
    numbers: [SiteNumber; 2],
}

impl<'e, 'a> Assembly<'e, 'a> {
    pub(super) fn new(emitter: &'e mut Emitter<'a>, first_shadow: u16, numbers: [SiteNumber; 2]) -> Self {
        Self { emitter, code: Vec::new(), first_shadow, numbers }
    }

    pub(super) fn bytes(&mut self, opcodes: &[u8]) -> &mut Self {
        self.code.extend_from_slice(opcodes);
        self
    }

    pub(super) fn load(&mut self, slot: u16) -> &mut Self {
        self.code.put_variable(ILOAD, OBJECT, slot);
        self
    }

    /// Has HotSpot learn whether the top of the stack is ever null here. A hook has one profile for all its callers, but
    /// each `instanceof` has its own. Where that has met no null, the JIT drops the hook and all that depends on it.
    pub(super) fn profile(&mut self) -> Result<&mut Self> {
        self.code.push(DUP);
        self.code.put_instruction(INSTANCEOF, self.emitter.pool.class("java/lang/Object")?);
        Ok(self.bytes(&[POP]))
    }

    /// In two halves if it is large, which takes no constant.
    pub(super) fn number(&mut self, number: u32) -> Result<&mut Self> {
        let high = i16::try_from(number >> 15).map_err(|_| misfit!("{number} is too large for a probe"))?;
        self.code.put_instruction(SIPUSH, (number & 0x7fff) as u16);
        if high > 0 {
            self.code.put_instruction(SIPUSH, high as u16);
            self.code.extend([BIPUSH, 15, ISHL, IOR]);
        }
        Ok(self)
    }

    /// Without a shadow, the trail is dropped.
    pub(super) fn store(&mut self, shadow: Option<Shadow>) -> &mut Self {
        match shadow {
            Some(shadow) => self.code.put_variable(ISTORE, OBJECT, self.first_shadow + shadow),
            None => self.code.push(POP),
        }
        self
    }

    pub(super) fn trail(&mut self, carrier: &Carrier) -> Result<&mut Self> {
        match carrier {
            Carrier::Shadow(shadow) => Ok(self.load(self.first_shadow + shadow)),
            Carrier::Literal(_) => {
                self.emitter.put_site_hook(self.numbers[0], "literal", "", "O", &mut self.code).map(|()| self)
            }
        }
    }

    /// Calls a hook that takes the observation's site after what is on the stack.
    pub(super) fn hook(&mut self, name: &str, takes: &str, gives: &str) -> Result<&mut Self> {
        self.emitter.put_site_hook(self.numbers[1], name, takes, gives, &mut self.code).map(|()| self)
    }

    pub(super) fn hook_without_site(&mut self, name: &str, takes: &str, gives: &str) -> Result<&mut Self> {
        self.emitter.put_hook_call(name, takes, gives, &mut self.code).map(|()| self)
    }

    /// Leaves the assembly empty.
    pub(super) fn insert(&mut self, editor: &mut CodeEditor, point: Point) -> Result<()> {
        editor.insert(point, |code| {
            code.append(&mut self.code);
            Ok(MAX_STACK)
        })
    }
}

impl Emitter<'_> {
    pub(crate) fn put_site_hook(
        &mut self,
        site: SiteNumber,
        name: &str,
        takes: &str,
        gives: &str,
        code: &mut Vec<u8>,
    ) -> Result<()> {
        code.put_ldc(site.table);
        code.extend([BIPUSH, site.index]);
        self.put_hook_call(name, &format!("{takes}SI"), gives, code)
    }

    /// In `takes` and `gives`, `O` stands for `Object` and `S` for `String`.
    pub(crate) fn put_hook_call(&mut self, name: &str, takes: &str, gives: &str, code: &mut Vec<u8>) -> Result<()> {
        let constant = match self.hooks.get(name) {
            Some(&known) => known,
            None => {
                let descriptor = format!("({takes}){gives}").replace('S', STRING).replace('O', OBJECT);
                let class = self.pool.class(HOOKS)?;
                let constant = self.pool.member(MemberKind::Method, class, name, &descriptor)?;
                *self.hooks.entry(name.into()).or_insert(constant)
            }
        };
        code.put_instruction(INVOKESTATIC, constant);
        Ok(())
    }
}
