//! Types as the source wrote them, with their annotations.

use std::fmt;
use std::ops::Range;

use thin_vec::ThinVec;

use crate::{Name, ValueKind};

/// A node in the tree of a type. The levels of an array share one node, and are told apart by their depth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypeUse {
    pub dimensions: u8,
    /// What remains below all dimensions.
    pub leaf: Leaf,
    pub annotations: ThinVec<TypeAnnotation>,
}

impl TypeUse {
    /// What sort of value lies `depth` array steps in, if it is one that can have a contract.
    pub fn value_kind(&self, depth: u8) -> Option<ValueKind> {
        match self.leaf {
            _ if depth < self.dimensions => Some(ValueKind::Reference),
            _ if depth > self.dimensions => None,
            Leaf::Class | Leaf::VoidClass | Leaf::OwnClass | Leaf::Named(_) | Leaf::Variable(_) => {
                Some(ValueKind::Reference)
            }
            Leaf::Primitive(b'I' | b'J') => Some(ValueKind::Integer),
            Leaf::Primitive(_) => None,
        }
    }

    /// Those of the class below all dimensions, and of its owners.
    pub fn arguments(&self) -> &[TypeArgument] {
        if let Leaf::Named(class) = &self.leaf { &class.arguments } else { &[] }
    }

    /// Whether `test` holds of this type, or of one among its arguments at any level.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.arguments().iter().filter_map(TypeArgument::bound).any(|inner| inner.any(test))
    }

    pub fn declaration_annotations(&self) -> impl Iterator<Item = &Annotation> + Clone {
        self.annotations.iter().filter(|on| on.form == AnnotationForm::Declaration).map(|on| &on.annotation)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Leaf {
    /// Without type arguments. Its name is in the descriptor.
    #[default]
    Class,
    /// A class as a signature has it.
    Named(Box<ClassType>),
    /// `java.lang.Void`.
    VoidClass,
    /// The class that holds this declaration.
    OwnClass,
    Variable(Box<Name>),
    /// Or `void`, by its letter in a descriptor.
    Primitive(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassType {
    pub name: Name,
    /// For `Outer<A>.Inner<B>`, `B` and then `A`.
    pub arguments: Vec<TypeArgument>,
    /// The classes that it is written after, the nearest first. A signature has them from the first generic one on.
    pub owners: ThinVec<Owner>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    /// Its name is this long a start of the inner class's.
    pub name_length: usize,
    /// Where its arguments start among all.
    pub first_argument: usize,
}

impl ClassType {
    /// The class itself and then its owners: the name of each, and the place of its own arguments.
    pub fn levels(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        let own = Owner { name_length: self.name.len(), first_argument: 0 };
        let ends = self.owners.iter().map(|owner| owner.first_argument).chain([self.arguments.len()]);
        let levels = [own].into_iter().chain(self.owners.iter().copied()).zip(ends);
        levels.map(|(level, end)| (&self.name[..level.name_length], level.first_argument..end))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeArgument {
    /// `?`
    Any,
    Bounded(Variance, TypeUse),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variance {
    Exact,
    Extends,
    Super,
}

impl TypeArgument {
    pub fn bound(&self) -> Option<&TypeUse> {
        if let Self::Bounded(_, ty) = self { Some(ty) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeAnnotation {
    pub annotation: Annotation,
    pub form: AnnotationForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnnotationForm {
    /// On the field, method or parameter.
    Declaration,
    /// On the type that lies `depth` array steps in.
    Type { depth: u8 },
    /// On `Outer` in the type `Outer.Inner`: perhaps meant for the whole, but not said of it.
    Qualifier,
    /// Somewhere in the type arguments of a local or a cast, whose whole type the class file may not hold.
    InArgument,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// `org/jspecify/annotations/Nullable`.
    pub name: Name,
    /// Whether reflection sees it.
    pub visible: bool,
    /// Each element that was given, with its enum constants, strings and booleans as text.
    pub elements: Vec<(Name, Vec<Name>)>,
}

impl Annotation {
    pub fn simple_name(&self) -> &str {
        self.name.rsplit(['/', '$']).next().unwrap_or_default()
    }

    pub fn element(&self, name: &str) -> Option<&[Name]> {
        self.elements.iter().find(|(key, _)| key == name).map(|(_, values)| values.as_slice())
    }
}

#[derive(Clone, Debug, Default)]
pub struct TypeParameter {
    pub name: Name,
    /// Those on the parameter itself, as in `<@Nullable T>`.
    pub annotations: Vec<Annotation>,
    pub bounds: Vec<TypeUse>,
    /// Whether all its bounds are interfaces. A type annotation then counts them from 1.
    pub lacks_class_bound: bool,
}

/// As in the source, with simple names: `Map<String, ? extends Item>[]`.
impl fmt::Display for TypeUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.leaf {
            Leaf::Named(class) => class.fmt(f),
            Leaf::Variable(name) => f.write_str(name),
            Leaf::VoidClass => f.write_str("Void"),
            Leaf::Class | Leaf::OwnClass | Leaf::Primitive(_) => f.write_str("_"),
        }?;
        f.write_str(&"[]".repeat(self.dimensions.into()))
    }
}

impl fmt::Display for ClassType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (level, (name, own)) in Vec::from_iter(self.levels()).into_iter().enumerate().rev() {
            f.write_str(name.rsplit(['/', '$']).next().unwrap_or_default())?;
            for (index, argument) in self.arguments[own.clone()].iter().enumerate() {
                f.write_str(if index == 0 { "<" } else { ", " })?;
                match argument {
                    TypeArgument::Any => f.write_str("?"),
                    TypeArgument::Bounded(Variance::Exact, ty) => write!(f, "{ty}"),
                    TypeArgument::Bounded(Variance::Extends, ty) => write!(f, "? extends {ty}"),
                    TypeArgument::Bounded(Variance::Super, ty) => write!(f, "? super {ty}"),
                }?;
            }
            f.write_str(if own.is_empty() { "" } else { ">" })?;
            f.write_str(if level == 0 { "" } else { "." })?;
        }
        Ok(())
    }
}
