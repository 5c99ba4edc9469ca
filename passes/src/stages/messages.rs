//! What a check says when it fires: the kind, the value, the member, and who is to blame.
//!
//! Equal messages share a constant, so none holds a line number. One that blames the place where it is thrown leaves
//! that place to the stack trace, so that many methods can share it. No program reads these words: see the site key.

use nullrtc_ir::{
    Basis, CastTo, EventId, FlowEvent, FlowKind, Leaf, MethodFlow, Name, TargetRef, Value, dotted, format_name,
};

use super::obligations::Obligations;
use super::requirement::{Requirement, Site};
use super::unit::Unit;
use crate::checker::{Position, Property, SignaturePart};
use crate::policy::MethodPolicy;
use crate::resolution::{Field, Method};

/// Names can be as long as a constant can, and a message holds several.
const LONGEST_NAME: usize = 1000;

pub(crate) struct Messages<'m, 'a, 's> {
    pub(crate) unit: &'m Unit<'a, 's>,
    pub(crate) obligations: &'m Obligations<'s>,
}

impl Messages<'_, '_, '_> {
    pub(crate) fn of(&self, requirement: &Requirement, property: &Property) -> String {
        let mut text = Text::new(requirement.kind);
        match requirement.site {
            Site::Event { method, event } => self.at_event(&mut text, method as usize, event, requirement, property),
            Site::Bridge { bridge, part } => {
                let inherited = self.obligations.bridges[bridge as usize].inherited;
                self.at_bridge(&mut text, inherited, part, property.offender);
            }
        }
        text.0
    }

    fn at_bridge(&self, text: &mut Text, inherited: Method, part: SignaturePart, bad: &str) {
        match part {
            SignaturePart::Parameter(index) => {
                text.add("caller passed ").add(bad).add(" for ").add(&unnamed(inherited, index));
                text.add(" of ").member(self.unit.class.simple_name(), inherited.name())
            }
            SignaturePart::Return => {
                text.add("inherited ").member(&dotted(&inherited.class.name), inherited.name());
                text.add(" returned ").add(bad)
            }
        };
    }

    fn at_event(&self, text: &mut Text, place: usize, event: EventId, requirement: &Requirement, property: &Property) {
        let (flow, code) = (&self.unit.flow.methods[place], self.unit.policies[place]);
        let (event, bad) = (&self.unit.flow.events[event], property.offender);
        let there = |text: &mut Text| {
            if let Some(on) = requirement.verdict.declared_on {
                text.member(on.class().simple_name(), on.member().map_or("", |member| member.name));
            }
        };
        let named = |text: &mut Text| {
            if let Some(member) = event.target.member().map(|&member| self.unit.flow.members[member]) {
                text.member(member.class.rsplit(['/', '$']).next().unwrap_or_default(), member.name);
            }
        };
        let promised = |text: &mut Text| {
            if let Some(position) = requirement.promise {
                text.add(", ").add(self.role(event)).add(" of ").name(&self.declared(flow, code.method, position));
            }
        };
        let array = || self.array(flow, code.method, event);
        match (event.kind, event.target) {
            _ if requirement.kind.basis() == Basis::TypeArgument && requirement.kind.place().is_read() => {
                text.here(code).add(" got ").add(bad).add(" from ").with(named).with(promised)
            }
            (_, TargetRef::Field(_)) if requirement.promise.is_some() => {
                text.here(code).add(" wrote ").add(bad).add(" to ").with(named).with(promised)
            }
            (_, TargetRef::Argument { .. }) => {
                text.here(code).add(" passed ").add(bad).add(" to ").with(named).with(promised)
            }
            (_, TargetRef::ReferenceResult(_)) => {
                text.add("a method reference in ").here(code).add(" returned ").add(bad)
            }
            (_, TargetRef::Parameter(index)) => {
                text.add("caller passed ").add(bad).add(if requirement.kind.basis() == Basis::Contents {
                    " in "
                } else {
                    " for "
                });
                match self.unit.flow.parameter_name(flow, index) {
                    Some(name) => text.add("'").name(name).add("'"),
                    None => text.add(&unnamed(code.method, index)),
                };
                text.add(" of ").here(code)
            }
            (_, TargetRef::Return) => text.here(code).add(" returned ").add(bad),
            (_, TargetRef::Receiver) => text.add("caller used ").add(bad).add(" as the receiver of ").here(code),
            (_, TargetRef::ResultOf(_)) => text.add("call to ").with(there).add(" got ").add(bad),
            (FlowKind::FieldRead, _) => text.add("read of ").with(there).add(" got ").add(bad),
            (_, TargetRef::Field(_)) => text.here(code).add(" wrote ").add(bad).add(" to ").with(there),
            (_, TargetRef::Local { .. }) => {
                text.here(code).add(" stored ").add(bad).add(" in ").name(&self.local(event))
            }
            (FlowKind::ArrayLoad, _) => text.here(code).add(" read ").add(bad).add(" from ").name(&array()),
            (_, TargetRef::ArrayComponent) => text.here(code).add(" stored ").add(bad).add(" in ").name(&array()),
        };
    }

    /// What the type variable of the member that `event` names stands for, going by the usual letters.
    fn role(&self, event: &FlowEvent) -> &'static str {
        let member = self.unit.member(event).and_then(Result::ok);
        match member.map(|member| (member.surroundings().0.type_parameters.len(), &member.ty().leaf)) {
            Some((2, Leaf::Variable(name))) if **name == "K" => "a key",
            Some((2, Leaf::Variable(name))) if **name == "V" => "a value",
            _ => "an element",
        }
    }

    /// A declaration with its type, as code in `from` knows it: `'items' (List<Item>)`.
    pub(crate) fn declared(&self, flow: &MethodFlow, from: Method, position: Position) -> Name {
        let (class, ty) = (position.surroundings().0, position.ty());
        let name = match position {
            Position::Parameter(method, index) if method == from => self.parameter(flow, from, index),
            Position::Parameter(method, index) => {
                format_name!("{} of {}.{}", unnamed(method, index), class.simple_name(), method.name())
            }
            Position::Field(field) => quoted(field.name()),
            Position::Return(method) => format_name!("the result of {}.{}", class.simple_name(), method.name()),
            Position::Supertype(..) => class.simple_name().into(),
            Position::Local(..) | Position::Cast(..) => "a local".into(),
        };
        if ty.arguments().is_empty() { name } else { format_name!("{name} ({ty})") }
    }

    pub(crate) fn of_unset(field: Field) -> String {
        let mut text = Text::new(FlowKind::ConstructorCommit);
        text.member(field.class.simple_name(), "<init>")
            .add(" left ")
            .member(field.class.simple_name(), field.name())
            .add(" unset");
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
        let mut value = access.receiver;
        while let Value::Cast { of, to: CastTo::Class(_), .. } | Value::Like { of, .. } = class.values[value] {
            value = of;
        }
        let held_by = match class.values[value] {
            Value::Stored { local, .. } => class.locals[local].name.map(quoted),
            _ => None,
        };
        let came_from = || if let Value::Event(event) = class.values[class.root(value)] { origin(event) } else { None };
        held_by.or_else(came_from).unwrap_or_else(|| "an array".into())
    }
}

/// Counted from 1 among the parameters that the source has.
pub(crate) fn unnamed(method: Method, index: u8) -> Name {
    let before = method.parameters().iter().take(index.into()).filter(|parameter| parameter.written).count();
    format_name!("argument {}", before + 1)
}

fn quoted(name: &str) -> Name {
    format_name!("'{name}'")
}

struct Text(String);

impl Text {
    fn new(kind: FlowKind) -> Self {
        let mut text = Self(String::with_capacity(128));
        text.add("nullrtc[").add(kind.name()).add("]: ");
        text
    }

    fn add(&mut self, words: &str) -> &mut Self {
        self.0.push_str(words);
        self
    }

    fn name(&mut self, name: &str) -> &mut Self {
        self.add(&name[..name.floor_char_boundary(LONGEST_NAME)])
    }

    fn member(&mut self, class: &str, name: &str) -> &mut Self {
        match name {
            "<init>" => self.add("new ").name(class),
            "<clinit>" => self.add("the static initializer of ").name(class),
            _ => self.name(class).add(".").name(name),
        }
    }

    /// The method that holds the check.
    fn here(&mut self, code: MethodPolicy) -> &mut Self {
        if code.method.is_lambda() {
            self.add("a lambda in ");
        }
        let host = code.method.host();
        self.member(host.class.decl.simple_name(), host.name())
    }

    fn with(&mut self, write: impl FnOnce(&mut Self)) -> &mut Self {
        write(self);
        self
    }
}
