//! What every stage and checker may consult.

use nullrtc_ir::{Annotation, ValueKind};

use crate::checker::{ContractResolver, Property, Query, RuntimeChecker};
use crate::environment::{Class, DeclarationSource, Method, PerClass, PerMethod, ResolutionEnvironment};
use crate::policy::{RuntimePolicy, Standing};
use crate::reason::{Cause, Exemption, Verdict};
use crate::stages::obligations::InheritedContracts;

pub(crate) struct Context<'s> {
    pub(crate) env: ResolutionEnvironment<'s>,
    pub(crate) policy: &'s RuntimePolicy,
    pub(crate) checkers: Vec<Checker<'s>>,
    pub(crate) properties: &'s [Property],
    pub(crate) standings: PerClass<Standing<'s>>,
    /// Whether a method's own name or annotations say so.
    pub(crate) is_generated: PerMethod<bool>,
    /// Whether a class has or inherits a method that a subclass could bridge.
    pub(crate) passes_on_unchecked: PerClass<bool>,
}

/// A checker at work in one context.
pub(crate) struct Checker<'s> {
    pub(crate) name: &'static str,
    pub(crate) value_kind: ValueKind,
    pub(crate) resolver: Box<dyn ContractResolver<'s> + 's>,
    pub(crate) inherited: InheritedContracts<'s>,
}

impl<'s> Context<'s> {
    pub(crate) fn new(
        source: &'s dyn DeclarationSource,
        policy: &'s RuntimePolicy,
        checkers: &'s [RuntimeChecker],
        properties: &'s [Property],
    ) -> Self {
        let at_work = |checker: &'s RuntimeChecker| Checker {
            name: checker.name,
            value_kind: checker.semantics.value_kind(),
            resolver: checker.semantics.resolver(),
            inherited: InheritedContracts::default(),
        };
        Self {
            env: ResolutionEnvironment::new(source, policy),
            policy,
            checkers: checkers.iter().map(at_work).collect(),
            properties,
            standings: PerClass::default(),
            is_generated: PerMethod::default(),
            passes_on_unchecked: PerClass::default(),
        }
    }

    pub(crate) fn is_checked(&self, method: Method<'s>) -> bool {
        self.checkers.iter().any(|checker| checker.resolver.covers(self, method.class, Some(method)))
    }

    pub(crate) fn is_checked_class(&self, class: Class<'s>) -> bool {
        self.checkers.iter().any(|checker| checker.resolver.covers(self, class, None))
    }

    /// Whether a framework could find `annotation` by reflection, and act on it.
    pub(crate) fn is_for_frameworks(&self, annotation: &Annotation) -> bool {
        annotation.visible && !self.checkers.iter().any(|checker| checker.resolver.knows(self, annotation))
    }

    /// The properties that `verdict` requires.
    pub(crate) fn required_by(&self, verdict: &Verdict) -> impl Iterator<Item = &'s Property> {
        self.properties.iter().filter(|property| verdict.contract.requires(property.requirement))
    }
}

impl<'s> Checker<'s> {
    pub(crate) fn contract<'a>(&self, cx: &Context<'s>, query: Query<'a, 's>) -> Verdict<'a> {
        let mut verdict = match query.position.ty().value_kind(query.depth) {
            Some(kind) if kind == self.value_kind => self.resolver.contract(cx, query),
            None if query.depth > 0 => Verdict::free(Cause::Array("is declared with fewer dimensions")),
            _ => Verdict::free(Cause::Exempt(Exemption::NotThisChecker)),
        };
        verdict.declared_on.get_or_insert_with(|| query.position.owner());
        verdict
    }
}
