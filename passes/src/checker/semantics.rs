//! What a checker tells the framework. The framework knows value flows, and nothing of any property.

use std::rc::Rc;

use nullrtc_ir::{Annotation, Contents, EventId, PropertyRequirement, Recipe, StaticMethod, Table, Test, ValueKind};

use super::code::ResolvedCode;
use super::position::{Position, Query};
use super::verdict::Verdict;
use crate::options::{OnViolation, PlanningOptions, When};
use crate::resolution::{Class, Environment, Field, Method};

pub(crate) struct RuntimeChecker {
    pub(crate) name: &'static str,
    pub(crate) semantics: Box<dyn CheckerSemantics>,
}

pub(crate) trait CheckerSemantics: PropertyEmitter + Send + Sync {
    /// The values that it is asked about. No other event is made for it.
    fn value_kind(&self) -> ValueKind;
    /// One for each thread and loader, so that it can cache freely.
    fn resolver<'s>(
        &'s self,
        env: Rc<Environment<'s>>,
        options: &'s PlanningOptions,
    ) -> Box<dyn ContractResolver<'s> + 's>;
}

/// Says what contract a declared type has.
pub(crate) trait ContractResolver<'s> {
    fn contract<'a>(&self, query: Query<'a, 's>) -> Verdict<'a>;

    /// Whether `--checked` or the checker's own defaults make `method`, or without one `class`, checked code.
    fn covers(&self, _class: Class<'s>, _method: Option<Method<'s>>) -> bool {
        false
    }

    /// Whether `annotation` is one of the checker's own, and so means nothing to a framework.
    fn knows(&self, _annotation: &Annotation) -> bool {
        false
    }

    /// Whether a method of the platform that has this name may accept what a contract forbids.
    fn platform_may_accept(&self, _method: &str) -> bool {
        false
    }

    /// Whether a bare type variable at `position` has the contract of the receiver's type argument.
    fn passes_on(&self, _position: Position<'_, 's>) -> bool {
        true
    }

    /// Whether `annotation`, in a type argument of a local or a cast, takes the value's own arguments away.
    fn loosens(&self, _annotation: &Annotation) -> bool {
        false
    }

    /// The flows in which the code expects a value that breaks the contract.
    fn expectations(&self, _code: &ResolvedCode<'_, 's>) -> Option<Expectations> {
        None
    }

    fn lifecycle(&self) -> Option<&dyn LifecycleSemantics<'s>> {
        None
    }
}

pub(crate) const GUARDED_BY_CODE: &str = "the code tests the value itself";

pub(crate) type Expectations = Table<EventId, Expectation>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Expectation {
    Usual,
    /// It needs no check, for this reason, although it may have a contract.
    Excused(&'static str),
    /// It is a parameter that its method guards, so no check may stop a null there. The contract holds all the same.
    Guarded,
    /// It needs one, although the checks elsewhere would seem to cover it.
    Distrusted,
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
    fn requires(&self, field: Field<'s>) -> bool;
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
    /// For `--scan`: it holds of a container if these of its contents have that other property.
    pub(crate) scans: Option<(Contents, PropertyRequirement)>,
}

/// A helper that applies `test`, and throws or reports `exception` as the options say.
pub(crate) fn helper_recipe(options: &PlanningOptions, test: Test, exception: &str) -> Recipe {
    let report_to = runtime_method(options, "violated", "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/Throwable;)V");
    let report_to = (options.on_violation == OnViolation::Report).then_some(report_to);
    match options.when {
        When::Always => Recipe::Helper { test, exception: exception.into(), report_to },
        When::Assertions => Recipe::Assertion { test, exception: exception.into(), report_to },
    }
}

/// A method of the run-time library.
pub(crate) fn runtime_method(options: &PlanningOptions, name: &str, descriptor: &str) -> StaticMethod {
    let class = if options.is_for_agent { "nullrtc/runtime/internal/CheckHooks" } else { "nullrtc/runtime/Checks" };
    StaticMethod { class: class.into(), name: name.into(), descriptor: descriptor.into() }
}
