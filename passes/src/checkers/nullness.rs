//! The nullness checker.

mod contract;
mod excuses;
mod exemptions;
mod explicit;
mod families;
mod lifecycle;
mod scope;
mod type_variables;
mod vocabulary;

use std::rc::Rc;

use nullrtc_ir::{Annotation, Recipe, StaticMethod, Test, ValueKind};

use crate::checker::{
    CheckerSemantics, ContractResolver, Excuses, LifecycleSemantics, Property, PropertyEmitter, Query, ResolvedCode,
    Verdict, helper_recipe, runtime_method,
};
use crate::options::{AnnotationNames, OnViolation, PlanningOptions};
use crate::resolution::{Class, Environment, Method};
use contract::{Contracts, NON_NULL};
use families::Meaning;
use lifecycle::COMMITTED;

/// The platform is never read. These are the methods of its collections, functions and streams that may be given null.
#[rustfmt::skip]
const PLATFORM_TAKES_NULL: [&str; 32] = [
    "add", "addFirst", "addLast", "contains", "containsKey", "containsValue", "get", "getOrDefault", "indexOf",
    "lastIndexOf", "offer", "push", "put", "putIfAbsent", "remove", "replace", "set", "setValue",
    "accept", "apply", "applyAsDouble", "applyAsInt", "applyAsLong", "compare", "complete", "invoke", "test", "update",
    "append", "log", "print", "println",
];

pub(super) struct Nullness {
    names: vocabulary::Names,
}

impl Nullness {
    pub(super) fn new(own: &AnnotationNames) -> Self {
        Self { names: vocabulary::Names::new(own) }
    }
}

impl CheckerSemantics for Nullness {
    fn value_kind(&self) -> ValueKind {
        ValueKind::Reference
    }

    fn resolver<'s>(
        &'s self,
        env: Rc<Environment<'s>>,
        options: &'s PlanningOptions,
    ) -> Box<dyn ContractResolver<'s> + 's> {
        Box::new(Contracts::new(scope::Scopes::new(vocabulary::Vocabulary::new(env, &self.names)), options.defaults))
    }
}

impl PropertyEmitter for Nullness {
    fn properties(&self, options: &PlanningOptions) -> Vec<Property> {
        let recipe = match (&options.exception, options.on_violation) {
            (Some(exception), _) => helper_recipe(options, Test::Present, exception),
            (None, OnViolation::Report) => {
                Recipe::Call(runtime_method("nonNull", "(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/String;)V"))
            }
            (None, OnViolation::Throw) => Recipe::Call(StaticMethod {
                class: "java/util/Objects".into(),
                name: "requireNonNull".into(),
                descriptor: "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;".into(),
            }),
        };
        let non_null = Property { requirement: NON_NULL, recipe, offender: "null", means_object: true };
        let committed = options.lifecycle.then(|| Property {
            requirement: COMMITTED,
            recipe: helper_recipe(options, Test::Constructed, "java/lang/IllegalStateException"),
            offender: "an object under construction",
            means_object: false,
        });
        [non_null].into_iter().chain(committed).collect()
    }
}

impl<'s> ContractResolver<'s> for Contracts<'s> {
    fn contract<'a>(&self, query: Query<'a, 's>) -> Verdict<'a> {
        self.resolve(query)
    }

    fn covers(&self, class: Class<'s>, method: Option<Method<'s>>) -> bool {
        self.scopes.scope(class, method).is_checked
    }

    fn knows(&self, annotation: &Annotation) -> bool {
        !matches!(self.scopes.vocabulary.meaning(annotation), Meaning::Unrelated | Meaning::Unvalidated)
    }

    fn platform_may_accept(&self, method: &str) -> bool {
        PLATFORM_TAKES_NULL.contains(&method)
    }

    fn excuses(&self, code: &ResolvedCode<'_, 's>) -> Option<Excuses> {
        Some(excuses::excuses(&self.scopes.vocabulary.env, code))
    }

    fn lifecycle(&self) -> Option<&dyn LifecycleSemantics<'s>> {
        Some(self)
    }
}
