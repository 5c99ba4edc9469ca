//! Why a value has the contract that it has.
//!
//! A reason is a few borrowed words, made by the code that takes the decision. It becomes text only on request.

use std::fmt;

use nullrtc_ir::{Name, TypePath, TypeUse, ValueContract, dotted};

use super::position::Query;
use crate::options::TargetKind;
use crate::resolution::{Declaration, Unreadable};

#[derive(Clone, Debug)]
pub(crate) struct Verdict<'a> {
    pub(crate) contract: ValueContract,
    pub(crate) cause: Cause<'a>,
    /// The member whose declaration was read.
    pub(crate) declared_on: Option<Declaration<'a>>,
    /// The node among that member's types that was asked about, and the number of array steps into it.
    pub(crate) part: Option<(&'a TypeUse, u8)>,
}

impl<'a> Verdict<'a> {
    pub(crate) fn free(cause: Cause<'a>) -> Self {
        Self { contract: ValueContract::default(), cause, declared_on: None, part: None }
    }

    pub(crate) fn binds(&self) -> bool {
        !self.contract.is_empty()
    }

    /// Says where this stands, unless it was taken over from another declaration.
    pub(crate) fn about(self, query: Query<'a, '_>) -> Self {
        match self.declared_on {
            Some(_) => self,
            None => {
                Self { declared_on: Some(query.position.declaration()), part: Some((query.ty(), query.depth)), ..self }
            }
        }
    }

    /// Where in the source of its member the part stands. A local or a cast has no such place.
    pub(crate) fn path(&self) -> Option<TypePath> {
        let (part, depth) = self.part?;
        let in_type = |parameter, ty: &TypeUse| Some(TypePath { parameter, steps: ty.steps_to(part, depth)? });
        match self.declared_on? {
            Declaration::Class(_) => None,
            Declaration::Field(field) => in_type(None, &field.decl.ty),
            Declaration::Method(method) => in_type(None, &method.decl().result).or_else(|| {
                let mut written = method.parameters().iter().filter(|it| it.written).enumerate();
                written.find_map(|(index, it)| in_type(Some(index), &it.ty))
            }),
        }
    }

    /// Whether the author said what the contract is, so that none is inherited.
    pub(crate) fn is_explicit(&self) -> bool {
        matches!(self.cause, Cause::Annotated(_) | Cause::Contradictory(_) | Cause::Freed(..))
    }

    /// Whether an annotation gives the contract, be it a default.
    pub(crate) fn is_declared(&self) -> bool {
        matches!(self.cause, Cause::Annotated(_) | Cause::Default(..))
    }

    /// Whether a declaration that gives no contract leaves room for an inherited one.
    pub(crate) fn can_inherit(&self) -> bool {
        !self.is_explicit() && !matches!(self.cause, Cause::Exempt(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause<'a> {
    Annotated(&'a Name),
    /// This annotation, and another that says the opposite.
    Contradictory(&'a Name),
    Default(&'a Name, Declaration<'a>),
    /// An annotation that takes the default away and says no more.
    Cancelled(&'a Name, Declaration<'a>),
    /// One that makes the opposite the default.
    Freed(&'a Name, Declaration<'a>),
    CheckedPattern,
    /// The table of defaults gives this kind of target a contract that nothing declares.
    Assumed(TargetKind),
    /// The table of defaults leaves this kind of target without one.
    NotByDefault(TargetKind),
    Unannotated,
    /// An overridden method of unchecked code, which binds no override.
    Unchecked,
    /// In the checker's words: why nothing gives this place a contract.
    Exempt(&'static str),
    /// No default reaches it, but a lambda still has the contract of its interface.
    CompilerMade,
    Generated(Declaration<'a>),
    Foreign(nullrtc_ir::Language),
    /// A type variable that not every instantiation binds.
    Variable(&'a Name),
    Unreadable(Unreadable<'a>),
    /// In a few words: where an array came from that has no contract.
    Array(&'static str),
    /// Why a value has no type arguments to go by.
    NoType(&'static str),
    Construction,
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
            Cause::Exempt(why) | Cause::NoType(why) => f.write_str(why),
            Cause::CompilerMade => f.write_str("no default applies to what the compiler made"),
            Cause::Generated(on) => write!(f, "no default applies, since {on} is generated"),
            Cause::Foreign(language) => write!(f, "no default reaches a {language:?} class"),
            Cause::Variable(name) => write!(f, "type variable {name} has no bound that makes it so for every use"),
            Cause::Unreadable(why) => why.fmt(f),
            Cause::Array(origin) => write!(f, "the array {origin}"),
            Cause::Construction => f.write_str("--lifecycle, for a checked class with fields that must be set"),
        }
    }
}
