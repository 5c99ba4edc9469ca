//! What the annotations that are written on one type say of it.

use nullrtc_ir::{AnnotationForm, Leaf, Name, TypeAnnotation, TypeUse};

use super::families::{Meaning, Reach, TYPE_ONLY_PACKAGES};
use super::vocabulary::Vocabulary;
use crate::checker::{Position, Query, Usage};
use crate::options::TargetKind;

/// What the annotations on one type say.
#[derive(Default)]
pub(super) struct Explicit<'a> {
    pub(super) non_null: Option<&'a Name>,
    pub(super) nullable: Option<&'a Name>,
    pub(super) unvalidated: Option<&'a Name>,
}

/// Without a `query`, `ty` is a bound or a record component.
pub(super) fn explicit<'a, 's>(
    vocabulary: &Vocabulary<'s>,
    ty: &'a TypeUse,
    depth: u8,
    query: Option<Query<'a, 's>>,
) -> Explicit<'a> {
    let mut found = Explicit::default();
    let in_code = query.is_some_and(|query| query.target_kind() == TargetKind::Local);
    for on in &ty.annotations {
        let name = Some(&on.annotation.name);
        match vocabulary.meaning(&on.annotation) {
            Meaning::Nullable if frees(on, depth, in_code) || is_before_primitives(on, ty) => found.nullable = name,
            Meaning::Unvalidated if frees(on, depth, in_code) => found.unvalidated = name,
            Meaning::NonNull(reach) if bound_depth(on, ty, reach, in_code) == Some(depth) && reaches(reach, query) => {
                found.non_null = name
            }
            _ => {}
        }
    }
    found
}

/// A nullable declaration annotation frees an array and its elements. In code only its type form is recorded.
pub(super) fn frees(on: &TypeAnnotation, depth: u8, in_code: bool) -> bool {
    match on.form {
        AnnotationForm::Declaration => true,
        AnnotationForm::Qualifier => depth == 0,
        AnnotationForm::InArgument => false,
        AnnotationForm::Type { depth: at } if at == depth => true,
        AnnotationForm::Type { depth: at } => {
            in_code && depth < at && !TYPE_ONLY_PACKAGES.iter().any(|package| on.annotation.name.starts_with(package))
        }
    }
}

/// One that is also a declaration annotation is written twice before `String[]`, and binds the array only.
fn bound_depth(on: &TypeAnnotation, ty: &TypeUse, reach: Reach, in_code: bool) -> Option<u8> {
    match on.form {
        AnnotationForm::Declaration => Some(0),
        AnnotationForm::Qualifier | AnnotationForm::InArgument => None,
        AnnotationForm::Type { depth } if depth < ty.dimensions => Some(depth),
        AnnotationForm::Type { .. } if in_code && reach == Reach::Declaration => Some(0),
        AnnotationForm::Type { depth } => {
            (!ty.declaration_annotations().any(|twin| twin.name == on.annotation.name)).then_some(depth)
        }
    }
}

fn reaches(reach: Reach, query: Option<Query>) -> bool {
    match (reach, query.map(|query| (query.position, query.depth, query.usage))) {
        (_, Some((Position::Cast(..), ..))) | (Reach::TypeOutsideLocals, Some((Position::Local(..), 0, _))) => false,
        (Reach::Incoming, _) if query.is_some_and(|query| query.argument.is_some()) => false,
        (Reach::Incoming, at) => {
            matches!(at, Some((Position::Parameter(..), 0, _) | (Position::Field(_), 0, Usage::Write)))
        }
        _ => true,
    }
}

/// `@Nullable byte[]` can only mean the array.
fn is_before_primitives(on: &TypeAnnotation, ty: &TypeUse) -> bool {
    ty.dimensions == 1 && matches!(ty.leaf, Leaf::Primitive(_)) && on.form == AnnotationForm::Type { depth: 1 }
}
