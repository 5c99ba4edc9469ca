//! The code of one class, with the members that it names.

use std::cell::OnceCell;

use nullrtc_ir::{ClassFlow, FlowEvent, MemberId, Table, TargetRef};

use super::position::Position;
use crate::resolution::{Class, Environment, Field, Method, Unreadable};

pub(crate) struct ResolvedCode<'a, 's> {
    env: &'a Environment<'s>,
    pub(crate) class: Class<'s>,
    pub(crate) flow: &'a ClassFlow<'a>,
    /// Resolved on first use, since that may inflate a class.
    members: Table<MemberId, OnceCell<Result<Member<'s>, Unreadable<'a>>>>,
}

#[derive(Clone, Copy)]
enum Member<'s> {
    Field(Field<'s>),
    Method(Method<'s>),
}

impl<'a, 's> ResolvedCode<'a, 's> {
    pub(crate) fn new(env: &'a Environment<'s>, class: Class<'s>, flow: &'a ClassFlow<'a>) -> Self {
        Self { env, class, flow, members: Table::filled(flow.members.len(), OnceCell::new()) }
    }

    /// The field, or the part of a called method, that `event` names, if it names one.
    pub(crate) fn member(&self, event: &FlowEvent) -> Option<Result<Position<'a, 's>, Unreadable<'a>>> {
        let position = |member| match (member, event.target) {
            (Member::Field(field), _) => Ok(Position::Field(field)),
            (Member::Method(method), TargetRef::Argument { index, .. })
                if usize::from(index) < method.parameters.len() =>
            {
                Ok(Position::Parameter(method, index))
            }
            (Member::Method(_), TargetRef::Argument { .. }) => Err(Unreadable::NoMember),
            (Member::Method(method), _) => Ok(Position::Return(method)),
        };
        Some(self.resolve(*event.target.member()?).and_then(position))
    }

    pub(crate) fn method(&self, id: MemberId) -> Option<Method<'s>> {
        if let Ok(Member::Method(method)) = self.resolve(id) { Some(method) } else { None }
    }

    fn resolve(&self, id: MemberId) -> Result<Member<'s>, Unreadable<'a>> {
        *self.members[id].get_or_init(|| {
            let reference = self.flow.members[id];
            if !reference.descriptor.starts_with('(') {
                return self.env.field(self.class, reference).map(Member::Field);
            }
            self.env
                .method(self.class, reference)
                .or_else(|why| self.env.stand_in_for(reference).ok_or(why))
                .map(Member::Method)
        })
    }
}
