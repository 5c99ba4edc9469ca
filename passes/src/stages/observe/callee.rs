//! What a call's instruction and the declarations tell of the method that it calls.

use nullrtc_ir::{Call, Callee, MemberRef, parameter_descriptors};

use super::containers::{class_of, is_container_class};
use super::sites::Sites;
use crate::resolution::Unreadable;

pub(super) const OBJECT: &str = "Ljava/lang/Object;";

pub(super) struct Known<'a> {
    pub(super) call: &'a Call,
    pub(super) member: MemberRef<'a>,
    /// The class of the JDK, or the container of a well-known library, that the method comes from.
    pub(super) jdk_class: Option<&'a str>,
    pub(super) result_type: &'a str,
}

impl<'a> Known<'a> {
    pub(super) fn of<'s: 'a>(call: &'a Call, sites: &Sites<'_, 'a, 's>) -> Self {
        let member = sites.unit.flow.members[call.member];
        let jdk_class = match call.callee {
            _ if member.class.starts_with("java/") || is_container_class(member.class) => Some(member.class),
            // A class of the program's may extend a collection.
            Callee::Instance => match sites.policy.env.method(sites.unit.class, member) {
                Err(Unreadable::Platform(class)) if is_container_class(class) => Some(class),
                _ => None,
            },
            _ => None,
        };
        Self { call, member, jdk_class, result_type: member.descriptor.rsplit(')').next().unwrap_or_default() }
    }

    pub(super) fn has_receiver(&self) -> bool {
        matches!(self.call.callee, Callee::Instance | Callee::Constructor)
    }

    /// That of the receiver, if it is a container.
    pub(super) fn container_class(&self) -> Option<&'a str> {
        self.jdk_class.filter(|&class| self.has_receiver() && is_container_class(class))
    }

    /// The parameters, each with its place among the operands.
    pub(super) fn parameters(&self) -> impl Iterator<Item = (u8, &'a str)> + use<'a> {
        (u8::from(self.has_receiver())..=u8::MAX).zip(parameter_descriptors(self.member.descriptor))
    }

    /// The operand that is a `Callable` or a `Supplier`.
    pub(super) fn task(&self) -> Option<u8> {
        let is_task = |ty: &str| ["Ljava/util/concurrent/Callable;", "Ljava/util/function/Supplier;"].contains(&ty);
        self.parameters().find(|(_, ty)| is_task(ty)).map(|(operand, _)| operand)
    }

    /// The operand that is the key of a map, as in `put(key, value)` or `Collections.singletonMap(key, value)`.
    pub(super) fn key(&self) -> Option<u8> {
        let class = self.container_class().or_else(|| self.jdk_class.and(class_of(self.result_type)))?;
        let has_keys = class.ends_with("Map") || class.ends_with("Entry") && self.call.arguments.len() == 2;
        self.parameters().next().filter(|&(_, ty)| has_keys && ty == OBJECT).map(|(operand, _)| operand)
    }
}
