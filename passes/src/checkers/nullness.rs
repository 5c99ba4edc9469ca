//! The nullness checker.

mod contract;
mod exemptions;
mod families;
mod lifecycle;
mod scope;
mod type_variables;
mod vocabulary;

use families::Meaning;
use nullrtc_ir::{Annotation, PropertyRequirement, Recipe, StaticMethod, Test, ValueKind};

use crate::checker::{
    CheckerSemantics, ContractResolver, LifecycleSemantics, Property, PropertyEmitter, Query, runtime_method,
};
use crate::context::Context;
use crate::environment::{Class, Method};
use crate::options::{AnnotationNames, OnViolation, PlanningOptions};
use crate::reason::Verdict;

pub(super) struct Nullness {
    names: vocabulary::Names,
}

impl Nullness {
    pub(super) fn new(own: &AnnotationNames) -> Self {
        Self { names: vocabulary::Names::new(own) }
    }
}

struct Resolver<'s> {
    vocabulary: vocabulary::Vocabulary<'s>,
    scopes: scope::Scopes<'s>,
    inherited_parameters: contract::InheritedParameters<'s>,
}

impl CheckerSemantics for Nullness {
    fn value_kind(&self) -> ValueKind {
        ValueKind::Reference
    }

    fn resolver<'s>(&'s self) -> Box<dyn ContractResolver<'s> + 's> {
        let vocabulary = vocabulary::Vocabulary::new(&self.names);
        Box::new(Resolver { vocabulary, scopes: Default::default(), inherited_parameters: Default::default() })
    }
}

impl PropertyEmitter for Nullness {
    fn properties(&self, options: &PlanningOptions) -> Vec<Property> {
        let recipe = match (&options.exception, options.on_violation) {
            (Some(exception), _) => options.helper_recipe(Test::Present, exception),
            (None, OnViolation::Report) => {
                Recipe::Call(runtime_method("nonNull", "(Ljava/lang/Object;Ljava/lang/String;)V"))
            }
            (None, OnViolation::Throw) => Recipe::Call(StaticMethod {
                class: "java/util/Objects".into(),
                name: "requireNonNull".into(),
                descriptor: "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;".into(),
            }),
        };
        let non_null =
            Property { requirement: PropertyRequirement::NON_NULL, recipe, offender: "null", means_object: true };
        let committed = options.lifecycle.then(|| Property {
            requirement: PropertyRequirement::COMMITTED,
            recipe: options.helper_recipe(Test::Constructed, "java/lang/IllegalStateException"),
            offender: "an object under construction",
            means_object: false,
        });
        [non_null].into_iter().chain(committed).collect()
    }
}

impl<'s> ContractResolver<'s> for Resolver<'s> {
    fn contract<'a>(&self, cx: &Context<'s>, query: Query<'a, 's>) -> Verdict<'a> {
        self.resolve(cx, query)
    }

    fn covers(&self, cx: &Context<'s>, class: Class<'s>, method: Option<Method<'s>>) -> bool {
        self.scope(cx, class, method).is_checked
    }

    fn knows(&self, cx: &Context<'s>, annotation: &Annotation) -> bool {
        !matches!(self.vocabulary.meaning(cx, annotation), Meaning::Unrelated | Meaning::Unvalidated)
    }

    fn lifecycle(&self) -> Option<&dyn LifecycleSemantics<'s>> {
        Some(self)
    }
}
