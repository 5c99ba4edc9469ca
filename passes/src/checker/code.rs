//! The code of one class, with the members that it names.

use std::cell::OnceCell;

use nullrtc_ir::{ClassFlow, FlowEvent, MemberId, Table, TargetRef};

use super::position::Position;
use crate::resolution::{Class, Environment, Unreadable};

pub(crate) struct ResolvedCode<'a, 's> {
    env: &'a Environment<'s>,
    pub(crate) class: Class<'s>,
    pub(crate) flow: &'a ClassFlow<'a>,
    /// Resolved on first use, since that may inflate a class.
    members: Table<MemberId, OnceCell<Result<Position<'a, 's>, Unreadable<'a>>>>,
}

impl<'a, 's> ResolvedCode<'a, 's> {
    pub(crate) fn new(env: &'a Environment<'s>, class: Class<'s>, flow: &'a ClassFlow<'a>) -> Self {
        Self { env, class, flow, members: Table::filled(flow.members.len(), OnceCell::new()) }
    }

    /// The field, or the called method's return, that `event` names, if it names one.
    pub(crate) fn member(&self, event: &FlowEvent) -> Option<Result<Position<'a, 's>, Unreadable<'a>>> {
        let (TargetRef::Field(id) | TargetRef::ResultOf(id)) = event.target else { return None };
        Some(*self.members[id].get_or_init(|| match event.target {
            TargetRef::Field(_) => self.env.field(self.class, self.flow.members[id]).map(Position::Field),
            _ => self.env.method(self.class, self.flow.members[id]).map(Position::Return),
        }))
    }
}
