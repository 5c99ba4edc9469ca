//! Asks whether the class runs with `-ea`.
//!
//! A compiler keeps the answer in a static field. That would need an initializer, which changes the class's
//! `serialVersionUID` and when an interface is initialized, so a helper asks only once its test has failed.

use nullrtc_classfile::opcode::{IFNE, INVOKESTATIC, RETURN};
use nullrtc_ir::dotted;

use crate::assembler::{Body, Put};
use crate::emitter::Emitter;
use crate::error::Result;
use crate::pool::MemberKind;

const FIRST_VERSION_WITH_CLASS_LITERALS: u16 = 49;

impl<'a> Emitter<'a> {
    pub(crate) fn return_without_assertions(&mut self, body: &mut Body) -> Result<()> {
        let outermost = self.outermost_class()?;
        if self.class.major_version() >= FIRST_VERSION_WITH_CLASS_LITERALS {
            body.code.put_ldc(self.pool.class(outermost)?);
        } else {
            body.code.put_ldc(self.pool.string(dotted(outermost).into())?);
            let class = self.pool.class("java/lang/Class")?;
            let for_name =
                self.pool.member(MemberKind::Method, class, "forName", "(Ljava/lang/String;)Ljava/lang/Class;")?;
            body.code.put_instruction(INVOKESTATIC, for_name);
        }
        self.put_virtual_call("java/lang/Class", "desiredAssertionStatus", "()Z", body)?;
        let is_enabled = body.jump(IFNE);
        body.code.push(RETURN);
        body.land([is_enabled])
    }

    /// Its status is that of all the classes in it (JLS 14.10).
    fn outermost_class(&self) -> Result<&'a str> {
        let own = self.own_name;
        for name in [own].into_iter().chain(own.rmatch_indices('$').map(|(end, _)| &own[..end])) {
            if self.class.class_names().any(|known| known == name) && self.class.inner_class(name)?.is_none() {
                return Ok(name);
            }
        }
        Ok(own)
    }
}
