//! How the policy classifies a class, together with all that encloses it.

use nullrtc_ir::{Access, Enclosure, Language};

use super::gate::Rule;
use super::is_generated;
use crate::context::Context;
use crate::environment::{Class, Enclosing, Method};
use crate::reason::Owner;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing<'s> {
    pub(crate) is_excluded: bool,
    pub(crate) in_checked_pattern: bool,
    /// Whether it and every class around it is public or protected.
    pub(crate) is_visible: bool,
    /// The generated class or method that it is, or lies in.
    pub(crate) generated: Option<Owner<'s>>,
}

impl<'s> Context<'s> {
    pub(crate) fn standing(&self, class: Class<'s>) -> Standing<'s> {
        self.standings.get_or(class, || self.classify(class))
    }

    /// The generated class or method that `method` is, or lies in.
    pub(crate) fn generated(&self, method: Method<'s>) -> Option<Owner<'s>> {
        let host = method.host();
        let is_generated = || self.policy.is_generated_member(host.name(), &host.result);
        self.standing(method.class)
            .generated
            .or_else(|| self.is_generated.get_or(host, is_generated).then(|| host.into()))
    }

    /// Why `class` is never changed, if so.
    pub(crate) fn left_alone(&self, class: Class<'s>) -> Option<Rule> {
        if self.policy.is_platform(&class.name) {
            Some(Rule::Platform)
        } else if self.standing(class).is_excluded {
            Some(Rule::Excluded)
        } else {
            (class.language == Language::Kotlin && !self.is_checked_class(class)).then_some(Rule::Kotlin)
        }
    }

    fn classify(&self, class: Class<'s>) -> Standing<'s> {
        let enclosing = self.env.enclosing(class);
        let outer = enclosing.class().map(|outer| self.standing(outer));
        let excluded = &self.policy.options.excluded;
        let generated_around = match enclosing {
            Enclosing::Method(method) => self.generated(method),
            _ => outer.and_then(|outer| outer.generated),
        };
        let is_reachable = match class.enclosure {
            Enclosure::TopLevel => true,
            Enclosure::Member { .. } => outer.is_some_and(|outer| outer.is_visible),
            Enclosure::Local { .. } | Enclosure::Unknown => false,
        };
        Standing {
            is_excluded: match enclosing {
                Enclosing::Unreadable(_) => excluded.iter().any(|pattern| pattern.matches_or_encloses(&class.name)),
                _ => {
                    outer.is_some_and(|outer| outer.is_excluded)
                        || excluded.iter().any(|pattern| pattern.matches(&class.name))
                }
            },
            in_checked_pattern: self.policy.is_in_checked_pattern(&class.name)
                || outer.is_some_and(|outer| outer.in_checked_pattern),
            is_visible: is_reachable && class.access.any(Access::PUBLIC | Access::PROTECTED),
            generated: generated_around
                .or_else(|| is_generated(&class.name, class.annotations.iter()).then(|| class.into())),
        }
    }
}
