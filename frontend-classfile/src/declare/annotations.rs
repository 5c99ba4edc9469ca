//! Puts annotations on the parts of a type that they stand on. A path that does not fit the type is ignored.

use std::ops::Range;

use nullrtc_classfile::{ClassFile, PathStep, TypeAnnotation as OnType};
use nullrtc_ir::{Annotation, AnnotationForm, ClassType, Leaf, TypeAnnotation, TypeArgument, TypeUse};

/// For a field, parameter or result whose type is `descriptor`.
pub(super) fn attach_to_member(on_type: OnType, class: &ClassFile, descriptor: &str, ty: &mut TypeUse) {
    if on_type.path.is_empty() && super::nesting::is_inner_member(class, descriptor) {
        ty.annotations.push(TypeAnnotation { annotation: on_type.annotation, form: AnnotationForm::Qualifier });
    } else {
        attach(class, &on_type.path, on_type.annotation, ty);
    }
}

pub(super) fn attach(file: &ClassFile, path: &[PathStep], annotation: Annotation, ty: &mut TypeUse) {
    let (depth, inner_steps, rest) = split(path);
    match (rest, &mut ty.leaf) {
        ([], _) if depth <= ty.dimensions => {
            ty.annotations.reserve_exact(1);
            ty.annotations.push(TypeAnnotation { annotation, form: AnnotationForm::Type { depth } });
        }
        ([PathStep::Argument(index), rest @ ..], Leaf::Named(class)) if depth == ty.dimensions => {
            // An annotation on a wildcard counts as one on its bound.
            let rest = rest.strip_prefix(&[PathStep::WildcardBound]).unwrap_or(rest);
            let place = arguments_at(file, class, inner_steps).nth(usize::from(*index));
            if let Some(TypeArgument::Bounded(_, bound)) = place.and_then(|place| class.arguments.get_mut(place)) {
                attach(file, rest, annotation, bound);
            }
        }
        _ => {}
    }
}

/// The places of the arguments that `inner_steps` lead to: `A` or `B` in `Outer<A>.Inner<B>`.
fn arguments_at(file: &ClassFile, class: &ClassType, inner_steps: usize) -> Range<usize> {
    let levels = Vec::from_iter(class.levels());
    let mut generic = levels.iter().filter(|(_, own)| !own.is_empty());
    let level = match (generic.next(), generic.next(), levels.last()) {
        // The outermost of them may be an inner class itself, to which some of the steps lead.
        (_, Some(_), Some((outermost, _))) => {
            let below = inner_steps.saturating_sub(super::nesting::inner_depth(file, outermost));
            levels.get(class.owners.len().saturating_sub(below))
        }
        (only, ..) => only,
    };
    level.map(|(_, own)| own.clone()).unwrap_or_default()
}

/// For a local or a cast, whose type may be unknown.
pub(crate) fn in_code(on_type: OnType) -> TypeAnnotation {
    let form = match split(&on_type.path) {
        (depth, _, []) => AnnotationForm::Type { depth },
        _ => AnnotationForm::InArgument,
    };
    TypeAnnotation { annotation: on_type.annotation, form }
}

pub(super) fn attach_declared(ty: &mut TypeUse, annotations: Vec<Annotation>) {
    if annotations.is_empty() {
        return;
    }
    ty.annotations.reserve_exact(annotations.len());
    ty.annotations.extend(
        annotations.into_iter().map(|annotation| TypeAnnotation { annotation, form: AnnotationForm::Declaration }),
    );
}

/// The steps into arrays, those into inner classes, and the rest. Compilers disagree on how many steps lead to a nested
/// class, so any number of them does.
fn split(path: &[PathStep]) -> (u8, usize, &[PathStep]) {
    let depth = path.iter().take_while(|&&step| step == PathStep::Element).count();
    let inner_steps = path[depth..].iter().take_while(|&&step| step == PathStep::InnerType).count();
    (depth as u8, inner_steps, &path[depth + inner_steps..])
}
