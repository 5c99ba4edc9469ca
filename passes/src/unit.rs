//! The class that is being planned.

use std::cell::OnceCell;

use nullrtc_ir::{ClassFlow, FlowEvent, MemberId, MethodFlow, Table, TargetRef};

use crate::checker::Position;
use crate::context::Context;
use crate::environment::{Class, Unreadable};
use crate::planner::Detail;
use crate::policy::{Code, Rule};

pub(crate) struct Unit<'a, 's> {
    pub(crate) cx: &'a Context<'s>,
    pub(crate) class: Class<'s>,
    pub(crate) flow: &'a ClassFlow<'a>,
    pub(crate) detail: Detail,
    pub(crate) left_alone: Option<Rule>,
    /// One for each method of the flow.
    pub(crate) codes: Vec<Code<'s>>,
    /// Resolved on first use, since that may inflate a class.
    members: Table<MemberId, OnceCell<Result<Position<'a, 's>, Unreadable<'a>>>>,
}

impl<'a, 's> Unit<'a, 's> {
    pub(crate) fn new(cx: &'a Context<'s>, class: Class<'s>, flow: &'a ClassFlow<'a>, detail: Detail) -> Self {
        let left_alone = cx.left_alone(class);
        let codes = flow.methods.iter().map(|method| Code::of(cx, class.method(method.method), left_alone)).collect();
        Self { cx, class, flow, detail, left_alone, codes, members: Table::filled(flow.members.len(), OnceCell::new()) }
    }

    /// Each method of the flow, with its place among them.
    pub(crate) fn methods(&self) -> impl Iterator<Item = (usize, &'a MethodFlow, Code<'s>)> {
        self.flow.methods.iter().zip(&self.codes).enumerate().map(|(index, (flow, &code))| (index, flow, code))
    }

    /// The field, or the called method's return, that `event` names, if it names one.
    pub(crate) fn member(&self, event: &FlowEvent) -> Option<Result<Position<'a, 's>, Unreadable<'a>>> {
        let (TargetRef::Field(id) | TargetRef::ResultOf(id)) = event.target else { return None };
        Some(*self.members[id].get_or_init(|| match event.target {
            TargetRef::Field(_) => self.cx.env.field(self.class, self.flow.members[id]).map(Position::Field),
            _ => self.cx.env.method(self.class, self.flow.members[id]).map(Position::Return),
        }))
    }

    /// Whether flows without a contract, and those that the policy turns away, need no record.
    pub(crate) fn is_terse(&self) -> bool {
        self.detail != Detail::Reasons
    }
}
