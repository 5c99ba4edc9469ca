//! A default binds a type variable only if every type that can stand for it is non-null.

use nullrtc_ir::{Annotation, Leaf, TypeParameter};

use super::Resolver;
use super::contract::Explicit;
use super::families::Meaning;
use crate::context::Context;
use crate::environment::{Class, Enclosing, Method};

/// Bounds that name each other in a circle end here. No source needs as many steps.
const MOST_BOUND_STEPS: u32 = 256;

impl<'s> Resolver<'s> {
    /// Whether the type variable `name`, as seen from `method` or `class`, has a chain of bounds that ends non-null.
    pub(super) fn is_always_non_null(
        &self,
        cx: &Context<'s>,
        name: &str,
        class: Class<'s>,
        method: Option<Method<'s>>,
    ) -> bool {
        let mut steps_left = MOST_BOUND_STEPS;
        self.follow_bounds(cx, name, class, method, &mut steps_left)
    }

    fn follow_bounds(
        &self,
        cx: &Context<'s>,
        name: &str,
        class: Class<'s>,
        method: Option<Method<'s>>,
        steps_left: &mut u32,
    ) -> bool {
        let Some((parameter, class, method)) = declaration_of(cx, name, class, method) else { return false };
        *steps_left = steps_left.saturating_sub(1);
        let is_nullable = |annotation: &Annotation| self.vocabulary.meaning(cx, annotation) == Meaning::Nullable;
        if *steps_left == 0 || parameter.annotations.iter().any(is_nullable) {
            return false;
        }
        parameter.bounds.iter().any(|bound| match (self.explicit(cx, bound, 0, None), &bound.leaf) {
            (Explicit { nullable: Some(_), .. }, _) => false,
            (Explicit { non_null: Some(_), .. }, _) => true,
            (_, Leaf::Variable(next)) => self.follow_bounds(cx, next, class, method, steps_left),
            _ => self.is_marked(self.scope(cx, class, method)),
        })
    }
}

/// The nearest declaration of a type variable, and where it stands.
fn declaration_of<'s>(
    cx: &Context<'s>,
    name: &str,
    mut class: Class<'s>,
    method: Option<Method<'s>>,
) -> Option<(&'s TypeParameter, Class<'s>, Option<Method<'s>>)> {
    let find = |parameters: &'s [TypeParameter]| parameters.iter().find(|parameter| parameter.name == name);
    let mut method = method.map(Method::host);
    loop {
        if let Some(parameter) = method.and_then(|method| find(&method.decl().extras().type_parameters)) {
            return Some((parameter, class, method));
        }
        if let Some(parameter) = find(&class.decl.type_parameters) {
            return Some((parameter, class, None));
        }
        (class, method) = match cx.env.enclosing(class) {
            Enclosing::Class(outer) => (outer, None),
            Enclosing::Method(outer) => (outer.class, Some(outer)),
            Enclosing::Package | Enclosing::Unreadable(_) => return None,
        };
    }
}
