//! Classifies a class, together with all that encloses it.

use nullrtc_ir::{Access, Annotation, Enclosure, TypeUse};

use super::environment::{Classification, Environment};
use super::handles::{Class, Declaration, Method};
use super::nesting::Enclosing;
use crate::frameworks::{GENERATORS, GeneratorSign};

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

    fn is_generated_class(&self, class: Class<'s>) -> bool {
        let own_name = class.name.rsplit('/').next().unwrap_or_default();
        let is_impl_of_type_with = |mark: &str| {
            let Some(stem) = own_name.strip_suffix("Impl") else { return false };
            let named = class
                .superclass
                .iter()
                .chain(&class.interfaces)
                .filter(|it| it.ends_with(stem.rsplit('$').next().unwrap_or(stem)));
            named.filter_map(|name| self.class(name).ok()).any(|it| it.annotations.iter().any(|it| it.name == mark))
        };
        let has_sign = |sign: &GeneratorSign| match *sign {
            GeneratorSign::ClassPrefix(prefix) => own_name.trim_start_matches('$').starts_with(prefix),
            GeneratorSign::Superclass(start) => class.superclass.as_ref().is_some_and(|it| it.starts_with(start)),
            GeneratorSign::ImplOfTypeWith(mark) => is_impl_of_type_with(mark),
            GeneratorSign::AnnotationEndingIn(_) | GeneratorSign::NamePart(_) => false,
        };
        is_generated(own_name, class.annotations.iter())
            || GENERATORS.iter().any(has_sign)
            || self.selection.has_generated_source(&class)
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
            generated: generated_around
                .or_else(|| (self.is_generated_class(class)).then_some(Declaration::Class(class.decl))),
        }
    }
}

pub(crate) fn is_generated_member(name: &str, ty: &TypeUse) -> bool {
    is_generated(name, ty.declaration_annotations())
}

fn is_generated<'a>(name: &str, annotations: impl Iterator<Item = &'a Annotation> + Clone) -> bool {
    let is_plain = !name.bytes().any(|byte| matches!(byte, b'$' | b'_'));
    GENERATORS.iter().any(|sign| match *sign {
        GeneratorSign::AnnotationEndingIn(end) => annotations.clone().any(|it| it.name.ends_with(end)),
        GeneratorSign::NamePart(part) => !is_plain && name.contains(part),
        GeneratorSign::ClassPrefix(_) | GeneratorSign::Superclass(_) | GeneratorSign::ImplOfTypeWith(_) => false,
    })
}
