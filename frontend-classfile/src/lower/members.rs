//! The fields and methods that instructions name, each decoded once for the class.

use nullrtc_classfile::{ClassFile, MethodDescriptor, Result, slot_count};
use nullrtc_ir::{MemberId, MemberRef, Table, ValueKind};

use crate::idioms::JdkCall;

#[derive(Clone, Copy)]
pub(super) struct Referenced {
    pub(super) id: MemberId,
    /// Without the receiver.
    pub(super) argument_slots: u16,
    /// Of a field's type or a method's result.
    pub(super) shape: Shape,
    /// Whether any argument is a reference.
    pub(super) takes_references: bool,
    pub(super) is_constructor: bool,
    pub(super) jdk_call: Option<JdkCall>,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) slots: u8,
    pub(super) kind: Option<ValueKind>,
}

impl Shape {
    pub(super) fn of(descriptor: &str) -> Self {
        let kind = match descriptor.as_bytes().first() {
            Some(b'L' | b'[') => Some(ValueKind::Reference),
            Some(b'I' | b'J') => Some(ValueKind::Integer),
            _ => None,
        };
        Self { slots: slot_count(descriptor) as u8, kind }
    }

    pub(super) fn is_reference(self) -> bool {
        self.kind == Some(ValueKind::Reference)
    }
}

/// The slots of a method's arguments, and the shape of its result.
pub(super) fn call_shape(descriptor: &str) -> Result<(u16, Shape)> {
    let mut slots = 0;
    let result = MethodDescriptor::visit(descriptor, |parameter| slots += slot_count(parameter))?;
    Ok((slots, Shape::of(result)))
}

#[derive(Default)]
pub(super) struct Members {
    /// By pool index: one more than the member's index, or 0 before its first use.
    seen: Vec<u16>,
    decoded: Vec<Referenced>,
}

impl Members {
    pub(super) fn start(&mut self, class: &ClassFile) {
        self.seen.clear();
        self.seen.resize(class.constant_count().into(), 0);
        self.decoded.clear();
    }

    pub(super) fn get<'a>(
        &mut self,
        class: &'a ClassFile,
        index: u16,
        names: &mut Table<MemberId, MemberRef<'a>>,
    ) -> Result<Referenced> {
        let place = match self.seen.get(usize::from(index)) {
            Some(&seen) if seen > 0 => usize::from(seen) - 1,
            _ => self.decode(class, index, names)?,
        };
        Ok(self.decoded[place])
    }

    /// Returns its place in `decoded`.
    fn decode<'a>(
        &mut self,
        class: &'a ClassFile,
        index: u16,
        names: &mut Table<MemberId, MemberRef<'a>>,
    ) -> Result<usize> {
        let member = class.member(index)?;
        let is_method = member.descriptor.starts_with('(');
        let (argument_slots, shape) =
            if is_method { call_shape(member.descriptor)? } else { (0, Shape::of(member.descriptor)) };
        let (is_constructor, jdk_call) = (member.name == "<init>", JdkCall::of(member));
        self.decoded.push(Referenced {
            id: names.push(member),
            argument_slots,
            shape,
            takes_references: is_method
                && member.descriptor.split(')').next().is_some_and(|it| it.contains(['L', '['])),
            is_constructor,
            jdk_call,
        });
        if let Some(seen) = self.seen.get_mut(usize::from(index)) {
            *seen = self.decoded.len() as u16;
        }
        Ok(self.decoded.len() - 1)
    }
}
