//! The checkers of a run, at work on the classes of one loader.

use std::rc::Rc;

use nullrtc_ir::{Annotation, MethodId, ValueKind};

use super::position::{Query, SignaturePart};
use super::semantics::{ContractResolver, Property, RuntimeChecker};
use super::verdict::{Cause, Verdict};
use crate::options::PlanningOptions;
use crate::resolution::{Class, ClassId, Environment, Memo, Method};

pub(crate) struct Checkers<'s> {
    pub(crate) all: Vec<Checker<'s>>,
    pub(crate) properties: &'s [Property],
}

pub(crate) struct Checker<'s> {
    pub(crate) name: &'static str,
    pub(crate) value_kind: ValueKind,
    pub(crate) resolver: Box<dyn ContractResolver<'s> + 's>,
    pub(super) env: Rc<Environment<'s>>,
    /// What a method passes on to its overrides, by part and depth.
    pub(super) passed_on: Memo<((ClassId, MethodId), SignaturePart, u8), Verdict<'s>>,
}

impl<'s> Checkers<'s> {
    pub(crate) fn new(
        env: &Rc<Environment<'s>>,
        options: &'s PlanningOptions,
        checkers: &'s [RuntimeChecker],
        properties: &'s [Property],
    ) -> Self {
        let at_work = |checker: &'s RuntimeChecker| Checker {
            name: checker.name,
            value_kind: checker.semantics.value_kind(),
            resolver: checker.semantics.resolver(env.clone(), options),
            env: env.clone(),
            passed_on: Memo::default(),
        };
        Self { all: checkers.iter().map(at_work).collect(), properties }
    }

    /// Those that are asked about such values, each with its place among all.
    pub(crate) fn of_kind(&self, kind: ValueKind) -> impl Iterator<Item = (usize, &Checker<'s>)> {
        self.all.iter().enumerate().filter(move |(_, checker)| checker.value_kind == kind)
    }

    pub(crate) fn is_checked(&self, method: Method<'s>) -> bool {
        self.all.iter().any(|checker| checker.resolver.covers(method.class, Some(method)))
    }

    pub(crate) fn is_checked_class(&self, class: Class<'s>) -> bool {
        self.all.iter().any(|checker| checker.resolver.covers(class, None))
    }

    /// Whether a framework could find `annotation` by reflection, and act on it.
    pub(crate) fn is_for_frameworks(&self, annotation: &Annotation) -> bool {
        annotation.visible && !self.all.iter().any(|checker| checker.resolver.knows(annotation))
    }

    /// The properties that `verdict` requires.
    pub(crate) fn required_by(&self, verdict: &Verdict) -> impl Iterator<Item = &'s Property> {
        self.properties.iter().filter(|property| verdict.contract.requires(property.requirement))
    }
}

impl<'s> Checker<'s> {
    /// A type argument is a reference, which a checker of numbers may still know as a boxed one.
    pub(super) fn contract_of_any_kind<'a>(&self, query: Query<'a, 's>) -> Verdict<'a> {
        if query.argument.is_none() || query.ty().value_kind(query.depth).is_none() {
            let mut own = self.contract(query);
            own.cause = if self.value_kind == ValueKind::Reference { own.cause } else { Cause::Unannotated };
            return own;
        }
        self.resolver.contract(query).about(query)
    }

    /// What the declaration itself says.
    pub(crate) fn contract<'a>(&self, query: Query<'a, 's>) -> Verdict<'a> {
        let verdict = match query.ty().value_kind(query.depth) {
            Some(kind) if kind == self.value_kind => self.resolver.contract(query),
            None if query.depth > 0 => Verdict::free(Cause::Array("is declared with fewer dimensions")),
            _ => Verdict::free(Cause::Exempt("this checker has nothing to say of it")),
        };
        verdict.about(query)
    }
}
