//! Small, copyable references to classes and their members.

use std::fmt;
use std::ops::Deref;

use nullrtc_ir::{Access, ClassDecl, FieldDecl, MemberRef, MethodDecl, MethodId, Parameter, dotted, package_of};
use petgraph::graph::NodeIndex;
use smallvec::SmallVec;

pub(crate) type Methods<'s> = SmallVec<[Method<'s>; 2]>;
pub(crate) type ClassId = NodeIndex;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Class<'s> {
    pub(crate) id: ClassId,
    pub(crate) decl: &'s ClassDecl,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Method<'s> {
    pub(crate) class: Class<'s>,
    pub(crate) id: MethodId,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'s> {
    pub(crate) class: Class<'s>,
    pub(crate) decl: &'s FieldDecl,
}

/// Why a class or member has no declaration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unreadable<'a> {
    /// It belongs to, or may come from, this class of the platform.
    Platform(&'a str),
    Missing(&'a str),
    /// The class is there, but no such member is.
    NoMember,
    /// The supertypes or enclosing classes of this class go round in a circle, or on past a limit.
    Endless(&'a str),
}

impl<'s> Class<'s> {
    pub(crate) fn method(self, id: MethodId) -> Method<'s> {
        Method { class: self, id }
    }

    pub(crate) fn all_methods(self) -> impl Iterator<Item = Method<'s>> + Clone {
        self.decl.methods.iter().map(move |(id, _)| self.method(id))
    }

    pub(crate) fn all_fields(self) -> impl Iterator<Item = Field<'s>> {
        self.decl.fields.rows().iter().map(move |decl| Field { class: self, decl })
    }

    pub(crate) fn shares_package_with(self, other: Self) -> bool {
        self == other || self.decl.shares_package_with(other.decl)
    }
}

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Deref for Class<'_> {
    type Target = ClassDecl;

    fn deref(&self) -> &ClassDecl {
        self.decl
    }
}

impl<'s> Method<'s> {
    pub(crate) fn decl(self) -> &'s MethodDecl {
        &self.class.decl.methods[self.id]
    }

    pub(crate) fn name(self) -> &'s str {
        &self.decl().name
    }

    pub(crate) fn descriptor(self) -> &'s str {
        &self.decl().descriptor
    }

    pub(crate) fn parameters(self) -> &'s [Parameter] {
        &self.decl().parameters
    }

    pub(crate) fn is(self, name: &str, descriptor: &str) -> bool {
        self.name == name && self.descriptor == descriptor
    }

    pub(crate) fn is_constructor(self) -> bool {
        self.name == "<init>"
    }

    /// Whether it takes part in overriding.
    pub(crate) fn is_virtual(self) -> bool {
        !self.access.any(Access::STATIC | Access::PRIVATE) && !self.name().starts_with('<')
    }

    pub(crate) fn key(self) -> (ClassId, MethodId) {
        (self.class.id, self.id)
    }
}

impl<'s> Field<'s> {
    pub(crate) fn name(self) -> &'s str {
        &self.decl.name
    }

    pub(crate) fn descriptor(self) -> &'s str {
        &self.decl.descriptor
    }
}

impl Deref for Method<'_> {
    type Target = MethodDecl;

    fn deref(&self) -> &MethodDecl {
        self.decl()
    }
}

/// A module, package or class, or a member of a class.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Declaration<'s> {
    Class(&'s ClassDecl),
    Field(Field<'s>),
    Method(Method<'s>),
}

impl<'s> Declaration<'s> {
    pub(crate) fn class(self) -> &'s ClassDecl {
        match self {
            Self::Class(class) => class,
            Self::Field(Field { class, .. }) | Self::Method(Method { class, .. }) => class.decl,
        }
    }

    pub(crate) fn member(self) -> Option<MemberRef<'s>> {
        let (name, descriptor) = match self {
            Self::Class(_) => return None,
            Self::Field(field) => (field.name(), field.descriptor()),
            Self::Method(method) => (method.name(), method.descriptor()),
        };
        Some(MemberRef { class: &self.class().name, name, descriptor })
    }
}

impl PartialEq for Declaration<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.class(), other.class()) && self.member() == other.member()
    }
}

impl<'s> From<Method<'s>> for Declaration<'s> {
    fn from(method: Method<'s>) -> Self {
        Self::Method(method)
    }
}

impl<'s> From<Field<'s>> for Declaration<'s> {
    fn from(field: Field<'s>) -> Self {
        Self::Field(field)
    }
}

impl fmt::Display for Declaration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = self.class().name.as_str();
        match self.member().map(|it| it.name) {
            Some(member) => write!(f, "{}.{member}", dotted(class)),
            None if class == "module-info" => f.write_str("the module"),
            None if class.ends_with("package-info") => write!(f, "package {}", dotted(package_of(class))),
            None => write!(f, "class {}", dotted(class)),
        }
    }
}

impl fmt::Display for Unreadable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Platform(class) => write!(f, "{} is a platform class, which is never read", dotted(class)),
            Self::Missing(class) => write!(f, "class {} is not on the class path", dotted(class)),
            Self::NoMember => f.write_str("its class has no such member"),
            Self::Endless(class) => write!(f, "the supertypes or enclosing classes of {} have no end", dotted(class)),
        }
    }
}
