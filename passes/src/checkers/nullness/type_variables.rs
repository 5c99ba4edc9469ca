//! A default binds a type variable only if every type that can stand for it is non-null.

use nullrtc_ir::{Annotation, Leaf, TypeParameter};

use super::explicit::{Explicit, explicit};
use super::families::Meaning;
use super::scope::Scopes;
use crate::resolution::{Class, Enclosing, Environment, Method};

/// Bounds that name each other in a circle end here. No source needs as many steps.
const MOST_BOUND_STEPS: u32 = 256;

/// Whether the type variable `name`, as seen from `method` or `class`, has a chain of bounds that ends non-null.
pub(super) fn is_always_non_null<'s>(
    scopes: &Scopes<'s>,
    name: &str,
    class: Class<'s>,
    method: Option<Method<'s>>,
) -> bool {
    let mut steps_left = MOST_BOUND_STEPS;
    follow_bounds(scopes, name, class, method, &mut steps_left)
}

fn follow_bounds<'s>(
    scopes: &Scopes<'s>,
    name: &str,
    class: Class<'s>,
    method: Option<Method<'s>>,
    steps_left: &mut u32,
) -> bool {
    let Some((parameter, class, method)) = declaration_of(&scopes.vocabulary.env, name, class, method) else {
        return false;
    };
    *steps_left = steps_left.saturating_sub(1);
    let is_nullable = |annotation: &Annotation| scopes.vocabulary.meaning(annotation) == Meaning::Nullable;
    if *steps_left == 0 || parameter.annotations.iter().any(is_nullable) {
        return false;
    }
    parameter.bounds.iter().any(|bound| match (explicit(&scopes.vocabulary, bound, 0, None), &bound.leaf) {
        (Explicit { nullable: Some(_), .. }, _) => false,
        (Explicit { non_null: Some(_), .. }, _) => true,
        // JSpecify leaves a bare bound outside `@NullMarked` unspecified, even if it is a variable.
        _ if !scopes.is_marked(scopes.scope(class, method)) => false,
        (_, Leaf::Variable(next)) => follow_bounds(scopes, next, class, method, steps_left),
        _ => true,
    })
}

/// The nearest declaration of a type variable, and where it stands.
fn declaration_of<'s>(
    env: &Environment<'s>,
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
        (class, method) = match env.enclosing(class) {
            Enclosing::Class(outer) => (outer, None),
            Enclosing::Method(outer) => (outer.class, Some(outer)),
            Enclosing::Package | Enclosing::Unreadable(_) => return None,
        };
    }
}
