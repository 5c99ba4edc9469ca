//! The site key: which check this is, as data. Its message is for people, and no program reads it.

use std::fmt::Write;

use crate::{BridgePlan, FlowKind, MemberName, MethodPlan, Name, ProvedCheck, RequiredField, TargetRef, ValueCheck};

/// Names can be as long as a constant can, and a key holds several.
const LONGEST_PART: usize = 4000;

/// What is logged of it holds no line, offset or number of a lambda, so it outlasts edits elsewhere in the class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SiteKey<'a> {
    pub kind: FlowKind,
    pub holder: Holder<'a>,
    pub value: SiteValue<'a>,
    /// The declaration that made the promise, unless that is the holder.
    pub promise: Option<&'a MemberName>,
    /// The part of that declaration's types, as a [`TypePath`](crate::TypePath).
    pub path: Option<&'a str>,
    /// Of the check's instruction. It tells equal checks apart within a run, and is never logged.
    pub offset: Option<u16>,
}

/// The method that holds a check, as the source has it: for a lambda, the method around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holder<'a> {
    /// `com/acme/Cart`.
    pub class: &'a str,
    pub member: &'a str,
    /// Empty for a `constructor-commit`, which all constructors share.
    pub descriptor: &'a str,
    pub in_lambda: bool,
    /// Whether the class has other methods of this name.
    pub is_overloaded: bool,
    /// For a bridge, the class whose method it calls.
    pub inherited_from: Option<&'a str>,
}

/// Which value is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteValue<'a> {
    /// By its place in the descriptor, from 0.
    Parameter(u8),
    Return,
    ResultOf {
        class: &'a str,
        name: &'a str,
    },
    Field {
        class: &'a str,
        name: &'a str,
    },
    Element,
    /// By its name, if the class file has one. Slots shift too easily.
    Local(Option<&'a str>),
    Receiver,
    Argument {
        class: &'a str,
        name: &'a str,
        index: u8,
    },
}

impl<'a> Holder<'a> {
    pub fn of_method(class: &'a str, method: &'a MethodPlan) -> Self {
        Self {
            class,
            member: method.lambda_in.as_ref().unwrap_or(&method.name),
            descriptor: method.host_descriptor.as_ref().unwrap_or(&method.descriptor),
            in_lambda: method.lambda_in.is_some(),
            is_overloaded: method.overloaded,
            inherited_from: None,
        }
    }

    pub fn of_bridge(class: &'a str, bridge: &'a BridgePlan) -> Self {
        Self {
            class,
            member: &bridge.name,
            descriptor: &bridge.descriptor,
            in_lambda: false,
            is_overloaded: bridge.overloaded,
            inherited_from: bridge.inherited_from.as_deref(),
        }
    }
}

impl<'a> SiteKey<'a> {
    pub fn of_check(holder: Holder<'a>, check: &'a ValueCheck) -> Self {
        let value = SiteValue::of(&check.target, &check.variable);
        let in_lambda = holder.in_lambda || matches!(check.target, TargetRef::ReferenceResult(_));
        Self {
            kind: check.kind,
            holder: Holder { in_lambda, ..holder },
            value,
            promise: check.promise.as_deref(),
            path: check.path.as_deref(),
            offset: check.at.offset(),
        }
    }

    pub fn of_proved(holder: Holder<'a>, check: &'a ProvedCheck) -> Self {
        let value = SiteValue::of(&check.target, &check.variable);
        Self { kind: check.kind, holder, value, promise: check.promise.as_deref(), path: None, offset: None }
    }

    /// Of the check that a constructor of `class` has set `field`.
    pub fn of_commit(class: &'a str, field: &'a RequiredField) -> Self {
        let holder = Holder {
            class,
            member: "<init>",
            descriptor: "",
            in_lambda: false,
            is_overloaded: false,
            inherited_from: None,
        };
        let value = SiteValue::Field { class, name: &field.name };
        Self { kind: FlowKind::ConstructorCommit, holder, value, promise: None, path: None, offset: None }
    }

    /// The key as the run-time library gets it. Instrumented classes store this, so parts are only ever added, at
    /// the end. They are joined by dots, which no name or descriptor in a class file holds, and may be empty:
    ///
    /// | parts | hold |
    /// | --- | --- |
    /// | 0 | the kind |
    /// | 1 to 3 | the holder's class, member and descriptor |
    /// | 4 | `L` if the check sits in a lambda, `O` if the member is overloaded, `M` if the class `is_own` |
    /// | 5 | `parameter`, `return`, `result`, `field`, `element`, `local`, `receiver` or `argument` |
    /// | 6 | the class of a field or called method |
    /// | 7 | its name, a local's name or a parameter's index; for an argument, as in `put/1` |
    /// | 8 to 10 | the promise's class, member and descriptor, unless it is the holder |
    /// | 11 | the class of the method that a bridge calls |
    /// | 12 | the path into the types of the promise |
    /// | 13 | the offset, if there is one |
    pub fn encode(&self, is_own: bool) -> String {
        let Holder { class, member, descriptor, in_lambda, is_overloaded, inherited_from } = self.holder;
        let flags = [(in_lambda, 'L'), (is_overloaded, 'O'), (is_own, 'M')];
        let flags = Name::from_iter(flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, letter)| letter));
        let mut index = Name::default();
        let value = match self.value {
            SiteValue::Parameter(place) => {
                _ = write!(index, "{place}");
                ["parameter", "", &index]
            }
            SiteValue::Return => ["return", "", ""],
            SiteValue::ResultOf { class, name } => ["result", class, name],
            SiteValue::Field { class, name } => ["field", class, name],
            SiteValue::Element => ["element", "", ""],
            SiteValue::Local(name) => ["local", "", name.unwrap_or_default()],
            SiteValue::Receiver => ["receiver", "", ""],
            SiteValue::Argument { class, name, index: place } => {
                _ = write!(index, "{name}/{place}");
                ["argument", class, &index]
            }
        };
        let promise = self.promise.map_or([""; 3], |it| [&it.class, &it.name, &it.descriptor]);

        let mut key = String::from(self.kind.name());
        for part in [class, member, descriptor, &flags]
            .into_iter()
            .chain(value)
            .chain(promise)
            .chain([inherited_from, self.path].map(Option::unwrap_or_default))
        {
            key.push('.');
            // Only a damaged class or an edited plan has a dot in a part.
            key.extend(part[..part.floor_char_boundary(LONGEST_PART)].split('.'));
        }
        self.offset.iter().for_each(|offset| _ = write!(key, ".{offset}"));
        key
    }
}

impl<'a> SiteValue<'a> {
    fn of(target: &'a TargetRef<Name>, variable: &'a Option<Name>) -> Self {
        let split = |member: &'a Name| member.rsplit_once('.').unwrap_or(("", member));
        match target {
            TargetRef::Parameter(index) => Self::Parameter(*index),
            TargetRef::Return | TargetRef::ReferenceResult(_) => Self::Return,
            TargetRef::Argument { method, index } => {
                Self::Argument { class: split(method).0, name: split(method).1, index: *index }
            }
            TargetRef::ResultOf(method) => Self::ResultOf { class: split(method).0, name: split(method).1 },
            TargetRef::Field(field) => Self::Field { class: split(field).0, name: split(field).1 },
            TargetRef::ArrayComponent => Self::Element,
            TargetRef::Local { .. } => Self::Local(variable.as_deref()),
            TargetRef::Receiver => Self::Receiver,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_has_its_place() {
        let promise = MemberName { class: "a/Sized".into(), name: "size".into(), descriptor: "()I".into() };
        let holder = Holder {
            class: "a/User",
            member: "size",
            descriptor: "()I",
            in_lambda: false,
            is_overloaded: true,
            inherited_from: Some("b/Legacy"),
        };
        let key = SiteKey {
            kind: FlowKind::BridgeReturn,
            holder,
            value: SiteValue::Return,
            promise: Some(&promise),
            path: Some("type"),
            offset: Some(7),
        };
        assert_eq!(key.encode(false), "bridge-return.a/User.size.()I.O.return...a/Sized.size.()I.b/Legacy.type.7");

        let holder = Holder { member: "dam.aged", in_lambda: true, inherited_from: None, ..holder };
        let key = SiteKey {
            kind: FlowKind::MethodParameter,
            holder,
            value: SiteValue::Parameter(12),
            promise: None,
            path: None,
            offset: None,
        };
        assert_eq!(key.encode(true), "method-parameter.a/User.damaged.()I.LOM.parameter..12.....");
    }
}
