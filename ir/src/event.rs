//! An event says what crosses which boundary, never whether to check it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{FlowKind, MemberId, ValueId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlowEvent {
    /// The frontend yields the plainest kind for each place. The passes may find that another one applies.
    pub kind: FlowKind,
    pub at: InjectionPoint,
    pub target: TargetRef<MemberId>,
    /// The value that crosses.
    pub value: ValueId,
    pub value_kind: ValueKind,
    /// The array of an element, the object of a field, the receiver of a call, or a method reference itself.
    pub receiver: ValueId,
}

/// A place in a method. Offsets are those of the original code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum InjectionPoint {
    /// Once, before the first instruction; a jump to that instruction does not come here.
    #[default]
    Entry,
    /// Before the instruction, on every path to it.
    Before(u16),
    /// After the instruction, only on the path through it.
    After(u16),
    /// In a bridge, after the call to the inherited method.
    Exit,
}

impl InjectionPoint {
    /// The offset of the instruction that it belongs to.
    pub fn offset(self) -> Option<u16> {
        match self {
            Self::Before(offset) | Self::After(offset) => Some(offset),
            Self::Entry | Self::Exit => None,
        }
    }
}

impl fmt::Display for InjectionPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entry => f.write_str("at entry"),
            Self::Before(offset) => write!(f, "before {offset}"),
            Self::After(offset) => write!(f, "after {offset}"),
            Self::Exit => f.write_str("at exit"),
        }
    }
}

/// Where a value is bound for or comes from. `M` names a field or method: by index in an event, and as
/// `com/acme/Foo.name`, with the class that the instruction names, in a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TargetRef<M> {
    /// By its place in the descriptor, from 0.
    Parameter(u8),
    /// What this method returns.
    Return,
    /// What a called method returns.
    ResultOf(M),
    Field(M),
    ArrayComponent,
    /// The local in `slot` whose live range starts at `offset`.
    Local {
        slot: u16,
        offset: u16,
    },
    Receiver,
    /// What goes to a called method, by its place in the descriptor.
    Argument {
        method: M,
        index: u8,
    },
    /// What a method reference returns, when it is called as this method of its interface.
    ReferenceResult(M),
}

impl<M> TargetRef<M> {
    /// The field or method that the instruction names.
    pub fn member(&self) -> Option<&M> {
        match self {
            Self::ResultOf(member)
            | Self::Field(member)
            | Self::ReferenceResult(member)
            | Self::Argument { method: member, .. } => Some(member),
            Self::Parameter(_) | Self::Return | Self::ArrayComponent | Self::Local { .. } | Self::Receiver => None,
        }
    }

    pub fn map<N>(self, rename: impl FnOnce(M) -> N) -> TargetRef<N> {
        match self {
            Self::Parameter(index) => TargetRef::Parameter(index),
            Self::Return => TargetRef::Return,
            Self::ResultOf(method) => TargetRef::ResultOf(rename(method)),
            Self::Field(field) => TargetRef::Field(rename(field)),
            Self::ArrayComponent => TargetRef::ArrayComponent,
            Self::Local { slot, offset } => TargetRef::Local { slot, offset },
            Self::Receiver => TargetRef::Receiver,
            Self::Argument { method, index } => TargetRef::Argument { method: rename(method), index },
            Self::ReferenceResult(method) => TargetRef::ReferenceResult(rename(method)),
        }
    }
}

impl<M: AsRef<str>> fmt::Display for TargetRef<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parameter(index) => write!(f, "parameter {index}"),
            Self::Return => f.write_str("the return value"),
            Self::ResultOf(method) => write!(f, "the result of {}", crate::dotted(method.as_ref())),
            Self::Field(field) => write!(f, "field {}", crate::dotted(field.as_ref())),
            Self::ArrayComponent => f.write_str("an array element"),
            Self::Local { slot, .. } => write!(f, "local {slot}"),
            Self::Receiver => f.write_str("the receiver"),
            Self::Argument { method, index } => write!(f, "argument {index} of {}", crate::dotted(method.as_ref())),
            Self::ReferenceResult(method) => {
                write!(f, "the result of a method reference for {}", crate::dotted(method.as_ref()))
            }
        }
    }
}

/// The sorts of value that a checker can be interested in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Reference,
    /// An `int` or a `long`.
    Integer,
}
