use std::rc::Rc;

use nullrtc_ir::{PropertyRequirement, Test, ValueKind};

use crate::checker::{
    Cause, CheckerSemantics, ContractResolver, Property, PropertyEmitter, Query, Verdict, helper_recipe,
};
use crate::options::PlanningOptions;
use crate::resolution::Environment;

const PLURAL: PropertyRequirement = PropertyRequirement::new(&"PLURAL");

pub(super) struct Plural;

impl CheckerSemantics for Plural {
    fn value_kind(&self) -> ValueKind {
        ValueKind::Integer
    }

    fn resolver<'s>(&'s self, _: Rc<Environment<'s>>, _: &'s PlanningOptions) -> Box<dyn ContractResolver<'s> + 's> {
        Box::new(Plural)
    }
}

impl<'s> ContractResolver<'s> for Plural {
    fn contract<'a>(&self, query: Query<'a, 's>) -> Verdict<'a> {
        let mut names = query.ty().annotations.iter().map(|on| &on.annotation.name);
        match names.find(|name| *name == "com/acme/Plural") {
            Some(name) => Verdict { contract: PLURAL.into(), ..Verdict::free(Cause::Annotated(name)) },
            None => Verdict::free(Cause::Unannotated),
        }
    }
}

impl PropertyEmitter for Plural {
    fn properties(&self, options: &PlanningOptions) -> Vec<Property> {
        let recipe = helper_recipe(options, Test::AtLeast(2), "java/lang/IllegalArgumentException");
        vec![Property { requirement: PLURAL, recipe, offender: "less than two", means_object: false, scans: None }]
    }
}
