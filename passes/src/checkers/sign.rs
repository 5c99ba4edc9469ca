//! Enforces `@Nonnegative`, `@NonNegative` and `@Positive` on `int` and `long` values, and on type arguments. It has no defaults.

use std::rc::Rc;

use nullrtc_ir::{Annotation, PropertyRequirement, Test, ValueKind};

use super::jsr305::holds_always;
use crate::checker::{
    Cause, CheckerSemantics, ContractResolver, Property, PropertyEmitter, Query, Verdict, helper_recipe,
};
use crate::options::PlanningOptions;
use crate::resolution::{Class, Environment, Method};

const NON_NEGATIVE: PropertyRequirement = PropertyRequirement::new(&"NON_NEGATIVE");
const POSITIVE: PropertyRequirement = PropertyRequirement::new(&"POSITIVE");

/// The strongest first.
const ANNOTATIONS: [(&str, PropertyRequirement); 3] = [
    ("org/checkerframework/checker/index/qual/Positive", POSITIVE),
    ("org/checkerframework/checker/index/qual/NonNegative", NON_NEGATIVE),
    ("javax/annotation/Nonnegative", NON_NEGATIVE),
];

pub(super) struct Sign;

impl CheckerSemantics for Sign {
    fn value_kind(&self) -> ValueKind {
        ValueKind::Integer
    }

    fn resolver<'s>(&'s self, env: Rc<Environment<'s>>, _: &'s PlanningOptions) -> Box<dyn ContractResolver<'s> + 's> {
        Box::new(Contracts { env })
    }
}

impl PropertyEmitter for Sign {
    fn properties(&self, options: &PlanningOptions) -> Vec<Property> {
        let at_least = |requirement, least, offender| Property {
            requirement,
            recipe: helper_recipe(options, Test::AtLeast(least), "java/lang/IllegalArgumentException"),
            offender,
            means_object: false,
            scans: None,
        };
        vec![at_least(NON_NEGATIVE, 0, "a negative number"), at_least(POSITIVE, 1, "zero or less")]
    }
}

struct Contracts<'s> {
    env: Rc<Environment<'s>>,
}

impl<'s> ContractResolver<'s> for Contracts<'s> {
    fn contract<'a>(&self, query: Query<'a, 's>) -> Verdict<'a> {
        let present = query.ty().annotations.iter().map(|on| &on.annotation);
        let known = ANNOTATIONS
            .iter()
            .find_map(|(name, property)| Some((present.clone().find(|found| found.name == name)?, *property)));
        match known {
            Some((annotation, property)) if holds_always(annotation) => {
                Verdict { contract: property.into(), ..Verdict::free(Cause::Annotated(&annotation.name)) }
            }
            Some((annotation, _)) => Verdict::free(Cause::Annotated(&annotation.name)),
            None => Verdict::free(Cause::Unannotated),
        }
    }

    fn covers(&self, class: Class<'s>, _: Option<Method<'s>>) -> bool {
        self.env.classification(class).in_checked_pattern
    }

    fn knows(&self, annotation: &Annotation) -> bool {
        ANNOTATIONS.iter().any(|(name, _)| annotation.name == name)
    }
}
