//! Why a value has the contract that it has.
//!
//! A reason is a few borrowed words, made by the code that takes the decision. It becomes text only on request.

use std::fmt;

use nullrtc_ir::{ClassDecl, Name, ValueContract, dotted, package_of};

use crate::environment::{Class, Field, Method, Unreadable};
use crate::options::TargetKind;

#[derive(Clone, Debug)]
pub(crate) struct Verdict<'a> {
    pub(crate) contract: ValueContract,
    pub(crate) cause: Cause<'a>,
    /// The member whose declaration was read.
    pub(crate) declared_on: Option<Owner<'a>>,
}

impl<'a> Verdict<'a> {
    pub(crate) fn free(cause: Cause<'a>) -> Self {
        Self { contract: ValueContract::default(), cause, declared_on: None }
    }

    pub(crate) fn binds(&self) -> bool {
        !self.contract.is_empty()
    }

    /// Whether the author said what the contract is, so that none is inherited.
    pub(crate) fn is_explicit(&self) -> bool {
        matches!(self.cause, Cause::Annotated(_) | Cause::Contradictory(_) | Cause::Freed(..))
    }
}

/// A module, package or class, or a member of a class.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Owner<'a> {
    pub(crate) class: &'a ClassDecl,
    pub(crate) member: Option<&'a Name>,
}

impl<'a> Owner<'a> {
    pub(crate) fn member_name(self) -> Option<&'a str> {
        self.member.map(Name::as_str)
    }
}

impl PartialEq for Owner<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.class, other.class) && self.member == other.member
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause<'a> {
    Annotated(&'a Name),
    /// This annotation, and another that says the opposite.
    Contradictory(&'a Name),
    Default(&'a Name, Owner<'a>),
    /// An annotation that takes the default away and says no more.
    Cancelled(&'a Name, Owner<'a>),
    /// One that makes the opposite the default.
    Freed(&'a Name, Owner<'a>),
    CheckedPattern,
    /// The table of defaults gives this kind of target a contract that nothing declares.
    Assumed(TargetKind),
    /// The table of defaults leaves this kind of target without one.
    NotByDefault(TargetKind),
    Unannotated,
    /// An overridden method of unchecked code, which binds no override.
    Unchecked,
    Exempt(Exemption),
    Generated(Owner<'a>),
    Foreign(nullrtc_ir::Language),
    /// A type variable that not every instantiation binds.
    Variable(&'a Name),
    Unreadable(Unreadable<'a>),
    /// In a few words: where an array came from that has no contract.
    Array(&'static str),
    Construction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exemption {
    Void,
    Equals,
    SerializationHook,
    AgentEntry,
    Synthetic,
    CompilersParameter,
    NullableComponent,
    FrameworksConstructor,
    NotThisChecker,
}

impl<'s> From<Class<'s>> for Owner<'s> {
    fn from(class: Class<'s>) -> Self {
        Self { class: class.decl, member: None }
    }
}

impl<'s> From<Method<'s>> for Owner<'s> {
    fn from(method: Method<'s>) -> Self {
        Self { class: method.class.decl, member: Some(&method.decl().name) }
    }
}

impl<'s> From<Field<'s>> for Owner<'s> {
    fn from(field: Field<'s>) -> Self {
        Self { class: field.class.decl, member: Some(&field.decl.name) }
    }
}

impl fmt::Display for Owner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = self.class.name.as_str();
        match self.member_name() {
            Some(member) => write!(f, "{}.{member}", dotted(class)),
            None if class == "module-info" => f.write_str("the module"),
            None if class.ends_with("package-info") => write!(f, "package {}", dotted(package_of(class))),
            None => write!(f, "class {}", dotted(class)),
        }
    }
}

impl fmt::Display for Verdict<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(owner) = self.declared_on {
            write!(f, "declared in {owner}: ")?;
        }
        match self.cause {
            Cause::Annotated(name) => write!(f, "annotated @{}", dotted(name)),
            Cause::Contradictory(name) => write!(f, "another annotation contradicts @{}", dotted(name)),
            Cause::Default(name, on) => write!(f, "by the default of @{} on {on}", dotted(name)),
            Cause::Cancelled(name, on) | Cause::Freed(name, on) => {
                write!(f, "@{} on {on} cancels the default", dotted(name))
            }
            Cause::CheckedPattern => f.write_str("by the default of --checked"),
            Cause::Assumed(kind) => write!(f, "assumed of each {} by --defaults or the configuration", kind.name()),
            Cause::NotByDefault(kind) => write!(f, "unannotated, and no {} has a default here", kind.name()),
            Cause::Unannotated => f.write_str("unannotated, and no default covers it"),
            Cause::Unchecked => f.write_str("unchecked code, which binds no override"),
            Cause::Exempt(exemption) => exemption.fmt(f),
            Cause::Generated(on) => write!(f, "no default applies, since {on} is generated"),
            Cause::Foreign(language) => write!(f, "no default reaches a {language:?} class"),
            Cause::Variable(name) => write!(f, "type variable {name} has no bound that makes it so for every use"),
            Cause::Unreadable(why) => why.fmt(f),
            Cause::Array(origin) => write!(f, "the array {origin}"),
            Cause::Construction => f.write_str("--lifecycle, for a checked class with fields that must be set"),
        }
    }
}

impl fmt::Display for Exemption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Void => "no default applies to Void",
            Self::Equals => "no default applies to the parameter of equals(Object)",
            Self::SerializationHook => "no default applies to a serialization hook",
            Self::AgentEntry => "the JVM passes null to a Java agent that has no options",
            Self::Synthetic => "no default applies to what the compiler made",
            Self::CompilersParameter => "the compiler added this parameter, or may have",
            Self::NullableComponent => "the record component is nullable",
            Self::FrameworksConstructor => "a framework calls this constructor, and sets the fields later",
            Self::NotThisChecker => "this checker has nothing to say of it",
        })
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
