//! The nullness checker.

mod contract;
mod exemptions;
mod expectations;
mod explicit;
mod families;
mod lifecycle;
mod overrides;
mod properties;
mod scope;
mod type_variables;
mod uses;
mod vocabulary;

use std::rc::Rc;

use contract::{Contracts, NON_NULL};
use families::Meaning;
use lifecycle::COMMITTED;
use nullrtc_ir::{Annotation, Contents, PropertyRequirement, Recipe, StaticMethod, Test, ValueKind};

use crate::checker::{
    CheckerSemantics, ContractResolver, Expectations, LifecycleSemantics, Position, Property, PropertyEmitter, Query,
    ResolvedCode, Verdict, helper_recipe, runtime_method,
};
use crate::options::{AnnotationNames, OnViolation, PlanningOptions, When};
use crate::resolution::{Class, Environment, Method};

/// Methods of the platform's collections, functions and streams that may be given null, in classes that its table lacks.
#[rustfmt::skip]
const PLATFORM_TAKES_NULL: [&str; 32] = [
    "add", "addFirst", "addLast", "contains", "containsKey", "containsValue", "get", "getOrDefault", "indexOf",
    "lastIndexOf", "offer", "push", "put", "putIfAbsent", "remove", "replace", "set", "setValue", "accept", "apply",
    "applyAsDouble", "applyAsInt", "applyAsLong", "compare", "complete", "invoke", "test", "update", "append", "log",
    "print", "println",
];

const USUAL_EXCEPTION: &str = "java/lang/NullPointerException";

const SCANS: [(PropertyRequirement, Contents, &str); 3] = [
    (PropertyRequirement::new(&"NON_NULL_ELEMENTS"), Contents::Elements, "a null element"),
    (PropertyRequirement::new(&"NON_NULL_KEYS"), Contents::Keys, "a null key"),
    (PropertyRequirement::new(&"NON_NULL_VALUES"), Contents::Values, "a null value"),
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
        let scopes = scope::Scopes::new(vocabulary::Vocabulary::new(env, &self.names), options.learn);
        Box::new(Contracts::new(scopes, options.defaults))
    }
}

impl PropertyEmitter for Nullness {
    fn properties(&self, options: &PlanningOptions) -> Vec<Property> {
        let recipe = match (&options.exception, options.on_violation) {
            (Some(exception), _) => helper_recipe(options, Test::Present, exception),
            _ if options.when == When::Assertions => helper_recipe(options, Test::Present, USUAL_EXCEPTION),
            (None, OnViolation::Report) => Recipe::Call(runtime_method(
                options,
                "nonNull",
                "(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/String;)V",
            )),
            (None, OnViolation::Throw) => Recipe::Call(StaticMethod {
                class: "java/util/Objects".into(),
                name: "requireNonNull".into(),
                descriptor: "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;".into(),
            }),
        };
        let non_null = Property { requirement: NON_NULL, recipe, offender: "null", means_object: true, scans: None };
        let committed = options.lifecycle.then(|| Property {
            requirement: COMMITTED,
            recipe: helper_recipe(options, Test::Constructed, "java/lang/IllegalStateException"),
            offender: "an object under construction",
            means_object: false,
            scans: None,
        });
        let exception = options.exception.as_deref().unwrap_or(USUAL_EXCEPTION);
        let scans = SCANS.into_iter().filter(|_| options.scan).map(|(requirement, contents, offender)| Property {
            requirement,
            recipe: helper_recipe(options, Test::AllPresent(contents), exception),
            offender,
            means_object: false,
            scans: Some((contents, NON_NULL)),
        });
        [non_null].into_iter().chain(committed).chain(scans).collect()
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

    fn passes_on(&self, position: Position<'_, 's>) -> bool {
        self.is_reviewed(position)
    }

    fn loosens(&self, annotation: &Annotation) -> bool {
        self.scopes.vocabulary.meaning(annotation) == Meaning::Nullable
    }

    fn expectations(&self, code: &ResolvedCode<'_, 's>) -> Option<Expectations> {
        Some(expectations::expectations(self, code))
    }

    fn lifecycle(&self) -> Option<&dyn LifecycleSemantics<'s>> {
        Some(self)
    }
}
