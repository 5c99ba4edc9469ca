//! The boundaries that a value can cross: one row for each.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{InjectionPoint, TargetRef};

/// Makes the enum, the list of all kinds and the look-up of a row from one table.
macro_rules! flow_kinds {
    ($($kind:ident: $name:literal, $when:ident $subject:ident, $basis:ident, $scope:ident, $blame:ident, $bytes:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum FlowKind { $($kind),* }

        impl FlowKind {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$kind),*];

            const fn row(self) -> Row {
                match self {
                    $(Self::$kind => Row {
                        name: $name,
                        place: Place { when: When::$when, subject: Subject::$subject },
                        basis: Basis::$basis,
                        scope: Scope::$scope,
                        blame: Blame::$blame,
                        bytes: $bytes,
                    }),*
                }
            }
        }
    };
}

// The place is the usual one: type arguments are checked at fields too, and a scan also at a return.
// Binary plans store a kind by its position, so a new row goes last.
flow_kinds! {
    //                   name                     place            basis         scope     blame            bytes
    MethodParameter:     "method-parameter",      Entry Parameter, Declaration,  Anywhere, Caller,          9;
    MethodReturn:        "method-return",         Before Return,   Declaration,  Anywhere, Method,          8;
    BoundaryCallReturn:  "boundary-call-return",  After Result,    Declaration,  Checked,  CallSite,        8;
    FieldWrite:          "field-write",           Before Field,    Declaration,  Anywhere, Writer,          8;
    FieldRead:           "field-read",            After Field,     Declaration,  Checked,  Reader,          8;
    ArrayLoad:           "array-load",            After Element,   ArrayType,    Checked,  Reader,          8;
    ArrayStore:          "array-store",           Before Element,  ArrayType,    Guarded,  Writer,          8;
    LocalStore:          "local-store",           Before Local,    Declaration,  Anywhere, Writer,          8;
    OverrideParameter:   "override-parameter",    Entry Parameter, Override,     Guarded,  Caller,          9;
    OverrideReturn:      "override-return",       Before Return,   Override,     Guarded,  Method,          8;
    BridgeParameter:     "bridge-parameter",      Entry Parameter, Declaration,  Anywhere, Caller,          9;
    BridgeReturn:        "bridge-return",         Exit Return,     Declaration,  Anywhere, InheritedMethod, 8;
    ConstructorEnter:    "constructor-enter",     Entry Receiver,  Declaration,  Anywhere, Constructor,     10;
    ConstructorCommit:   "constructor-commit",    Before Receiver, Declaration,  Anywhere, Constructor,     4;
    BoundaryReceiverUse: "boundary-receiver-use", Entry Receiver,  Declaration,  Anywhere, Caller,          8;
    TypeArgumentRead:    "type-argument-read",    After Result,    TypeArgument, Checked,  Reader,          8;
    TypeArgumentWrite:   "type-argument-write",   Before Argument, TypeArgument, Checked,  Writer,          8;
    ElementScan:         "element-scan",          Entry Parameter, Contents,     Checked,  Caller,          9;
    CallArgument:        "call-argument",         Before Argument, Declaration,  Anywhere, CallSite,        0;
}

struct Row {
    name: &'static str,
    place: Place,
    basis: Basis,
    scope: Scope,
    blame: Blame,
    bytes: usize,
}

impl FlowKind {
    /// The name in messages and options.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    pub fn place(self) -> Place {
        self.row().place
    }

    pub fn blame(self) -> Blame {
        self.row().blame
    }

    /// Only a check at entry can blame the caller.
    pub fn blame_at(self, at: InjectionPoint) -> Blame {
        if self.blame() == Blame::Caller && at != InjectionPoint::Entry { Blame::Method } else { self.blame() }
    }

    pub fn basis(self) -> Basis {
        self.row().basis
    }

    pub fn scope(self) -> Scope {
        self.row().scope
    }

    /// The kind for a value that comes out of a generic object, or else goes into one.
    pub fn of_type_argument(is_read: bool) -> Self {
        if is_read { Self::TypeArgumentRead } else { Self::TypeArgumentWrite }
    }

    /// Whether it tracks a constructor, and is no check of a value.
    pub fn is_hook(self) -> bool {
        self.blame() == Blame::Constructor
    }

    /// At most how many bytes of code one check or hook adds to its method, without those for a site key.
    pub fn bytes(self) -> usize {
        self.row().bytes
    }
}

impl fmt::Display for FlowKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What gives the checks of a kind their contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// That of the value itself.
    Declaration,
    /// That of an overridden method.
    Override,
    ArrayType,
    TypeArgument,
    /// What the value's declaration says of its elements. The check looks inside the value.
    Contents,
}

/// The code that gets the checks of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    /// Checked code that a person has written.
    Checked,
    /// Checked code, and with `--mode global` any other.
    Guarded,
}

/// Where the checks of a kind sit, and on what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub when: When,
    pub subject: Subject,
}

/// An [`InjectionPoint`] without its offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Entry,
    Before,
    After,
    Exit,
}

/// A [`TargetRef`] without its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Parameter,
    Return,
    Result,
    Field,
    Element,
    Local,
    Receiver,
    Argument,
}

impl Place {
    pub fn of<M>(at: InjectionPoint, target: &TargetRef<M>) -> Self {
        let when = match at {
            InjectionPoint::Entry => When::Entry,
            InjectionPoint::Before(_) => When::Before,
            InjectionPoint::After(_) => When::After,
            InjectionPoint::Exit => When::Exit,
        };
        let subject = match target {
            TargetRef::Parameter(_) => Subject::Parameter,
            TargetRef::Return | TargetRef::ReferenceResult(_) => Subject::Return,
            TargetRef::ResultOf(_) => Subject::Result,
            TargetRef::Field(_) => Subject::Field,
            TargetRef::ArrayComponent => Subject::Element,
            TargetRef::Local { .. } => Subject::Local,
            TargetRef::Receiver => Subject::Receiver,
            TargetRef::Argument { .. } => Subject::Argument,
        };
        Self { when, subject }
    }

    /// Whether the code has just got the value from a field, an array or a call.
    pub fn is_read(self) -> bool {
        self.when == When::After
    }
}

/// Who broke the contract when a check fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Blame {
    Caller,
    Method,
    CallSite,
    Writer,
    Reader,
    InheritedMethod,
    Constructor,
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Caller => "the caller",
            Self::Method => "the method",
            Self::CallSite => "the call site",
            Self::Writer => "the writer",
            Self::Reader => "the reader",
            Self::InheritedMethod => "the inherited method",
            Self::Constructor => "the constructor",
        })
    }
}
