//! What a checker tells the framework. The framework knows value flows, and nothing of any property.

use nullrtc_ir::{Annotation, Local, PropertyRequirement, Recipe, StaticMethod, Test, TypeUse, ValueKind};

use crate::context::Context;
use crate::environment::{Class, Field, Method};
use crate::options::{OnViolation, PlanningOptions, TargetKind};
use crate::reason::{Owner, Verdict};

pub(crate) struct RuntimeChecker {
    pub(crate) name: &'static str,
    pub(crate) semantics: Box<dyn CheckerSemantics>,
}

pub(crate) trait CheckerSemantics: PropertyEmitter + Send + Sync {
    /// The values that it is asked about. No other event is made for it.
    fn value_kind(&self) -> ValueKind;
    /// One for each thread and loader, so that it can cache freely.
    fn resolver<'s>(&'s self) -> Box<dyn ContractResolver<'s> + 's>;
}

/// Says what contract a declared type has.
pub(crate) trait ContractResolver<'s>: Send {
    fn contract<'a>(&self, cx: &Context<'s>, query: Query<'a, 's>) -> Verdict<'a>;

    /// Whether the checker's own defaults make `method`, or without one `class`, checked code.
    fn covers(&self, cx: &Context<'s>, class: Class<'s>, _method: Option<Method<'s>>) -> bool {
        cx.standing(class).in_checked_pattern
    }

    /// Whether `annotation` is one of the checker's own, and so means nothing to a framework.
    fn knows(&self, _cx: &Context<'s>, _annotation: &Annotation) -> bool {
        false
    }

    fn lifecycle(&self) -> Option<&dyn LifecycleSemantics<'s>> {
        None
    }
}

/// Says, symbolically, how each property is checked.
pub(crate) trait PropertyEmitter {
    fn properties(&self, options: &PlanningOptions) -> Vec<Property>;
}

/// Says when an object is complete, for `--lifecycle`.
pub(crate) trait LifecycleSemantics<'s> {
    /// The property of a complete object.
    fn property(&self) -> PropertyRequirement;
    /// Whether a constructor has to set `field`.
    fn requires(&self, cx: &Context<'s>, field: Field<'s>) -> bool;
    /// Whether `annotation` lets a receiver or parameter be incomplete.
    fn lifts(&self, annotation: &Annotation) -> bool;
    /// Whether a framework calls `constructor` and fills the object afterwards.
    fn exempts(&self, constructor: Method<'s>) -> bool;
}

#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub(crate) requirement: PropertyRequirement,
    pub(crate) recipe: Recipe,
    /// A value that lacks the property, as a message names it: "null".
    pub(crate) offender: &'static str,
    /// Whether it holds of every object and of nothing else, so that elision can prove it and prove by it.
    pub(crate) means_object: bool,
}

impl PlanningOptions {
    /// A helper that applies `test`, and throws or reports `exception` as the options say.
    pub(crate) fn helper_recipe(&self, test: Test, exception: &str) -> Recipe {
        let report_to = runtime_method("violated", "(Ljava/lang/String;Ljava/lang/Throwable;)V");
        Recipe::Helper {
            test,
            exception: exception.into(),
            report_to: (self.on_violation == OnViolation::Report).then_some(report_to),
        }
    }
}

/// A method of the run-time library.
pub(crate) fn runtime_method(name: &str, descriptor: &str) -> StaticMethod {
    StaticMethod { class: "nullrtc/runtime/Checks".into(), name: name.into(), descriptor: descriptor.into() }
}

#[derive(Clone, Copy)]
pub(crate) struct Query<'a, 's: 'a> {
    pub(crate) position: Position<'a, 's>,
    /// How many array steps in: 0 for the value itself.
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
#[derive(Clone, Copy)]
pub(crate) enum Position<'a, 's: 'a> {
    Parameter(Method<'s>, u8),
    Return(Method<'s>),
    Field(Field<'s>),
    Local(Method<'s>, &'a Local<'a>),
    Cast(Method<'s>, &'a TypeUse),
}

impl<'a, 's> Position<'a, 's> {
    pub(crate) fn query(self, depth: u8, usage: Usage) -> Query<'a, 's> {
        Query { position: self, depth, usage }
    }

    pub(crate) fn ty(self) -> &'a TypeUse {
        match self {
            Self::Parameter(method, index) => &method.parameters()[usize::from(index)].ty,
            Self::Return(method) => &method.decl().result,
            Self::Field(field) => &field.decl.ty,
            Self::Local(_, local) => &local.ty,
            Self::Cast(_, ty) => ty,
        }
    }

    /// The class, and the method unless it is a field.
    pub(crate) fn surroundings(self) -> (Class<'s>, Option<Method<'s>>) {
        match self {
            Self::Parameter(method, _) | Self::Return(method) | Self::Local(method, _) | Self::Cast(method, _) => {
                (method.class, Some(method))
            }
            Self::Field(field) => (field.class, None),
        }
    }

    pub(crate) fn owner(self) -> Owner<'s> {
        match self {
            Self::Parameter(method, _) | Self::Return(method) | Self::Local(method, _) | Self::Cast(method, _) => {
                method.into()
            }
            Self::Field(field) => field.into(),
        }
    }
}

impl Query<'_, '_> {
    pub(crate) fn target_kind(self) -> TargetKind {
        match self.position {
            Position::Local(..) | Position::Cast(..) => TargetKind::Local,
            _ if self.depth > 0 => TargetKind::Element,
            Position::Parameter(..) => TargetKind::Parameter,
            Position::Return(_) => TargetKind::Return,
            Position::Field(_) => TargetKind::Field,
        }
    }
}
