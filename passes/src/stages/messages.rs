//! What a check says when it fires: the kind, the value, the member, and who is to blame.
//!
//! Equal messages share a constant, so none holds a line number, and one that blames the place where it is thrown
//! leaves that place to the stack trace wherever many methods can share it. Messages are most of the added bytes, so
//! the class that holds the check, which tops the stack trace anyway, is named only where its users know that name.

use nullrtc_ir::{EventId, FlowEvent, FlowKind, MethodFlow, Name, TargetRef, Value, dotted, format_name};

use super::obligations::Obligations;
use crate::checker::Property;
use crate::decision::{Door, Requirement, Site};
use crate::environment::{Field, Method};
use crate::policy::Code;
use crate::unit::Unit;

/// Names can be as long as a constant can, and a message holds several.
const LONGEST_NAME: usize = 1000;

pub(crate) struct Messages<'m, 'a, 's> {
    pub(crate) unit: &'m Unit<'a, 's>,
    pub(crate) obligations: &'m Obligations<'s>,
}

impl Messages<'_, '_, '_> {
    pub(crate) fn of(&self, requirement: &Requirement, property: &Property) -> String {
        let mut text = Text::new(requirement.kind);
        let bad = property.offender;
        let (index, event) = match requirement.site {
            Site::Event { method, event } => (method as usize, &self.unit.flow.events[event]),
            Site::Bridge { bridge, door } => {
                let inherited = self.obligations.bridges[bridge as usize].inherited;
                match door {
                    Door::Parameter(index) => text.add(&[
                        "caller passed ",
                        bad,
                        " for ",
                        &unnamed(inherited, index),
                        " of ",
                        self.unit.class.simple_name(),
                        ".",
                        &inherited.name,
                    ]),
                    // The run-time library reads the blame from these words.
                    Door::Return => text.add(&[
                        "inherited ",
                        &dotted(&inherited.class.name),
                        ".",
                        &inherited.name,
                        " returned ",
                        bad,
                    ]),
                };
                return text.0;
            }
        };
        let (flow, method) = (&self.unit.flow.methods[index], self.unit.codes[index].method);
        let here = Self::name_of(self.unit.codes[index]);
        let there = match requirement.verdict.declared_on {
            Some(on) => {
                let class = if std::ptr::eq(on.class, self.unit.class.decl) { "" } else { on.class.simple_name() };
                [class, dot_after(class), on.member.map_or("", Name::as_str)]
            }
            None => [""; 3],
        };
        match (event.kind, event.target) {
            (_, TargetRef::Parameter(index)) => {
                text.add(&["caller passed ", bad, " for ", &self.parameter(flow, method, index), " of "]).add(&here)
            }
            (_, TargetRef::Return) => text.add(&here).add(&[" returned ", bad]),
            (_, TargetRef::Receiver) => text.add(&["caller used ", bad, " as the receiver of "]).add(&here),
            (_, TargetRef::ResultOf(_)) => text.add(&["call to "]).add(&there).add(&[" got ", bad]),
            (FlowKind::FieldRead, _) => text.add(&["read of "]).add(&there).add(&[" got ", bad]),
            (_, TargetRef::Field(_)) => text.add(&here).add(&[" wrote ", bad, " to "]).add(&there),
            (_, TargetRef::Local { .. }) => text.add(&here).add(&[" stored ", bad, " in ", &self.local(event)]),
            (FlowKind::ArrayLoad, _) => {
                text.add(&here).add(&[" read ", bad, " from ", &self.array(flow, method, event)])
            }
            (_, TargetRef::ArrayComponent) => {
                text.add(&here).add(&[" stored ", bad, " in ", &self.array(flow, method, event)])
            }
        };
        text.0
    }

    fn name_of<'s>(code: Code<'s>) -> [&'s str; 4] {
        let host = code.method.host();
        let class = if code.is_visible { host.class.decl.simple_name() } else { "" };
        [if code.method.is_lambda() { "a lambda in " } else { "" }, class, dot_after(class), &host.decl().name]
    }

    pub(crate) fn of_unset(field: Field) -> String {
        let mut text = Text::new(FlowKind::ConstructorCommit);
        text.add(&["the constructor left ", field.class.simple_name(), ".", &field.decl.name, " unset"]);
        text.0
    }

    pub(crate) fn parameter(&self, flow: &MethodFlow, method: Method, index: u8) -> Name {
        self.unit.flow.parameter_name(flow, index).map_or_else(|| unnamed(method, index), quoted)
    }

    pub(crate) fn local(&self, event: &FlowEvent) -> Name {
        match self.unit.flow.stored_local(event) {
            Some(local) => local.name.map_or_else(|| format_name!("local {}", local.slot), quoted),
            None => "a local".into(),
        }
    }

    /// The array of an access, by the last name that it had.
    pub(crate) fn array(&self, flow: &MethodFlow, method: Method, access: &FlowEvent) -> Name {
        let class = self.unit.flow;
        let origin = |event: EventId| match class.events[event].target {
            TargetRef::Parameter(index) => Some(self.parameter(flow, method, index)),
            TargetRef::Field(field) => Some(quoted(class.members[field].name)),
            TargetRef::ResultOf(callee) => Some(format_name!("the result of {}", class.members[callee].name)),
            _ => None,
        };
        let held_by = match class.values[access.array] {
            Value::Stored { local, .. } => class.locals[local].name.map(quoted),
            _ => None,
        };
        let came_from =
            || if let Value::Event(event) = class.values[class.root(access.array)] { origin(event) } else { None };
        held_by.or_else(came_from).unwrap_or_else(|| "an array".into())
    }
}

/// Counted from 1 among the parameters that the source has.
pub(crate) fn unnamed(method: Method, index: u8) -> Name {
    let before = method.parameters.iter().take(index.into()).filter(|parameter| parameter.written).count();
    format_name!("argument {}", before + 1)
}

fn dot_after(class: &str) -> &'static str {
    if class.is_empty() { "" } else { "." }
}

fn quoted(name: &str) -> Name {
    let mut quoted = Name::const_new("'");
    quoted.push_str(name);
    quoted.push('\'');
    quoted
}

struct Text(String);

impl Text {
    fn new(kind: FlowKind) -> Self {
        let mut text = Self(String::with_capacity(128));
        text.add(&["nullrtc[", kind.name(), "]: "]);
        text
    }

    #[inline]
    fn add(&mut self, parts: &[&str]) -> &mut Self {
        for part in parts.iter().filter(|part| !part.is_empty()) {
            self.0.push_str(if part.len() <= LONGEST_NAME {
                part
            } else {
                &part[..part.floor_char_boundary(LONGEST_NAME)]
            });
        }
        self
    }
}
