//! The places that have a declared type, and the questions that are asked of them.

use nullrtc_ir::{Local, TypeUse};

use crate::options::TargetKind;
use crate::resolution::{Class, Declaration, Field, Method};

#[derive(Clone, Copy)]
pub(crate) struct Query<'a, 's: 'a> {
    pub(crate) position: Position<'a, 's>,
    /// The part of the position's type that is meant, if it is a type argument at any level and not the whole.
    pub(crate) argument: Option<&'a TypeUse>,
    /// How many array steps into that: 0 for the value itself.
    pub(crate) depth: u8,
    pub(crate) usage: Usage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    /// A value goes there: the declaration alone counts.
    Write,
    /// A value comes from there.
    Read,
    /// Checked code takes a value from there, and may assume more of unchecked code than it declares.
    CheckedRead,
    /// Checked code makes an unchecked method its own, with the defaults of checked code.
    Adopted,
}

/// A place that has a declared type.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Position<'a, 's: 'a> {
    Parameter(Method<'s>, u8),
    Return(Method<'s>),
    Field(Field<'s>),
    Local(Method<'s>, &'a Local<'a>),
    Cast(Method<'s>, &'a TypeUse),
    /// An `extends` or `implements` clause.
    Supertype(Class<'s>, &'a TypeUse),
}

impl<'a, 's> Position<'a, 's> {
    pub(crate) fn query(self, depth: u8, usage: Usage) -> Query<'a, 's> {
        Query { position: self, argument: None, depth, usage }
    }

    pub(crate) fn ty(self) -> &'a TypeUse {
        match self {
            Self::Parameter(method, index) => &method.parameters()[usize::from(index)].ty,
            Self::Return(method) => &method.decl().result,
            Self::Field(field) => &field.decl.ty,
            Self::Local(_, local) => &local.ty,
            Self::Cast(_, ty) | Self::Supertype(_, ty) => ty,
        }
    }

    /// The class, and the method unless it is a field.
    pub(crate) fn surroundings(self) -> (Class<'s>, Option<Method<'s>>) {
        match self {
            Self::Parameter(method, _) | Self::Return(method) | Self::Local(method, _) | Self::Cast(method, _) => {
                (method.class, Some(method))
            }
            Self::Field(Field { class, .. }) | Self::Supertype(class, _) => (class, None),
        }
    }

    pub(crate) fn declaration(self) -> Declaration<'s> {
        match self {
            Self::Parameter(method, _) | Self::Return(method) | Self::Local(method, _) | Self::Cast(method, _) => {
                method.into()
            }
            Self::Field(field) => field.into(),
            Self::Supertype(class, _) => Declaration::Class(class.decl),
        }
    }
}

impl<'a> Query<'a, '_> {
    pub(crate) fn ty(self) -> &'a TypeUse {
        self.argument.unwrap_or_else(|| self.position.ty())
    }

    pub(crate) fn target_kind(self) -> TargetKind {
        match self.position {
            _ if self.argument.is_some() => TargetKind::TypeArgument,
            Position::Supertype(..) => TargetKind::TypeArgument,
            Position::Local(..) | Position::Cast(..) => TargetKind::Local,
            _ if self.depth > 0 => TargetKind::Element,
            Position::Parameter(..) => TargetKind::Parameter,
            Position::Return(_) => TargetKind::Return,
            Position::Field(_) => TargetKind::Field,
        }
    }
}

/// A way into or out of a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SignaturePart {
    Parameter(u8),
    Return,
}

impl SignaturePart {
    pub(crate) fn all(method: Method) -> impl Iterator<Item = Self> + use<> {
        (0..method.parameters.len() as u8).map(Self::Parameter).chain([Self::Return])
    }

    pub(crate) fn of<'a, 's>(self, method: Method<'s>) -> Position<'a, 's> {
        match self {
            Self::Parameter(index) => Position::Parameter(method, index),
            Self::Return => Position::Return(method),
        }
    }
}
