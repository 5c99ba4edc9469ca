//! Classifies a class, together with all that encloses it.

use nullrtc_ir::{Access, Annotation, Enclosure, TypeUse};

use super::environment::{Classification, Environment};
use super::handles::{Class, Declaration, Method};
use super::nesting::Enclosing;

const GENERATED_NAMES: [&str; 3] = ["$$", "$HibernateProxy", "$MockitoMock"];

impl<'s> Environment<'s> {
    pub(crate) fn classification(&self, class: Class<'s>) -> Classification<'s> {
        self.classifications.get_or(class, || self.classify(class))
    }

    /// The generated class or method that `method` is, or lies in.
    pub(crate) fn generated(&self, method: Method<'s>) -> Option<Declaration<'s>> {
        let host = method.host();
        let is_generated = || is_generated_member(host.name(), &host.result);
        self.classification(method.class)
            .generated
            .or_else(|| self.is_generated.get_or(host, is_generated).then(|| host.into()))
    }

    fn classify(&self, class: Class<'s>) -> Classification<'s> {
        let enclosing = self.enclosing(class);
        let outer = enclosing.class().map(|outer| self.classification(outer));
        let excluded = &self.selection.excluded;
        let generated_around = match enclosing {
            Enclosing::Method(method) => self.generated(method),
            _ => outer.and_then(|outer| outer.generated),
        };
        let is_reachable = match class.enclosure {
            Enclosure::TopLevel => true,
            Enclosure::Member { .. } => outer.is_some_and(|outer| outer.is_visible),
            Enclosure::Local { .. } | Enclosure::Unknown => false,
        };
        Classification {
            is_excluded: match enclosing {
                Enclosing::Unreadable(_) => excluded.any(|pattern| pattern.matches_or_encloses(&class.name)),
                _ => {
                    excluded.any(|pattern| pattern.matches(&class.name)) || outer.is_some_and(|outer| outer.is_excluded)
                }
            },
            in_checked_pattern: self.selection.checked.any(|pattern| pattern.matches(&class.name))
                || outer.is_some_and(|outer| outer.in_checked_pattern),
            is_visible: is_reachable && class.access.any(Access::PUBLIC | Access::PROTECTED),
            generated: generated_around.or_else(|| {
                (is_generated(&class.name, class.annotations.iter()) || self.selection.has_generated_source(&class))
                    .then_some(Declaration::Class(class.decl))
            }),
        }
    }
}

pub(crate) fn is_generated_member(name: &str, ty: &TypeUse) -> bool {
    is_generated(name, ty.declaration_annotations())
}

fn is_generated<'a>(name: &str, mut annotations: impl Iterator<Item = &'a Annotation>) -> bool {
    let has_generated_name =
        name.bytes().any(|byte| byte == b'$') && GENERATED_NAMES.iter().any(|part| name.contains(part));
    has_generated_name
        || annotations
            .any(|annotation| annotation.name.ends_with("Generated") && annotation.simple_name() == "Generated")
}
