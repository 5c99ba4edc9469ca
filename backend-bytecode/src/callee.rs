//! A method that checks call, and the types of the values that it takes.

use nullrtc_classfile::opcode::INVOKESTATIC;

use crate::assembler::Put;

pub(crate) const OBJECT: &str = "Ljava/lang/Object;";
pub(crate) const STRING: &str = "Ljava/lang/String;";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ValueType {
    /// A reference whose declared type is the class itself.
    Own,
    Reference,
    Int,
    Long,
}

#[derive(Clone, Copy)]
pub(crate) struct Callee {
    pub constant: u16,
    pub result_slots: u16,
    pub takes_site_key: bool,
}

impl Callee {
    pub(crate) fn put_call(self, code: &mut Vec<u8>) {
        code.put_instruction(INVOKESTATIC, self.constant);
        code.put_pop(self.result_slots);
    }
}

impl ValueType {
    /// As a helper's parameter, unless the helper needs the class itself.
    pub(crate) fn descriptor(self) -> &'static str {
        match self {
            Self::Own | Self::Reference => OBJECT,
            Self::Int => "I",
            Self::Long => "J",
        }
    }
}
