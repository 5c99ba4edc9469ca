//! Puts annotations on the types that they stand on.

use nullrtc_classfile::{AnnotationTarget, Attributes, ClassFile, PathStep};
use nullrtc_ir::{Annotation, AnnotationForm, TypeAnnotation, TypeUse};

/// A type annotation on a type itself or on its elements; none on a type argument or a wildcard's bound.
#[derive(Clone)]
pub(crate) struct OnType {
    pub(crate) target: AnnotationTarget,
    pub(crate) depth: u8,
    has_path: bool,
    pub(crate) annotation: Annotation,
}

impl OnType {
    pub(crate) fn into_annotation(self) -> TypeAnnotation {
        TypeAnnotation { annotation: self.annotation, form: AnnotationForm::Type { depth: self.depth } }
    }

    /// For a field, parameter or result whose type is `descriptor`.
    pub(super) fn attach_to_member(self, class: &ClassFile, descriptor: &str, ty: &mut TypeUse) {
        if self.has_path || !super::nesting::is_inner_member(class, descriptor) {
            return self.attach_to(ty);
        }
        ty.annotations.push(TypeAnnotation { annotation: self.annotation, form: AnnotationForm::Qualifier });
    }

    /// A path that does not fit the type is ignored.
    pub(crate) fn attach_to(self, ty: &mut TypeUse) {
        if self.depth <= ty.dimensions {
            ty.annotations.reserve_exact(1);
            ty.annotations.push(self.into_annotation());
        }
    }
}

pub(super) fn attach_declared(ty: &mut TypeUse, annotations: Vec<Annotation>) {
    if annotations.is_empty() {
        return;
    }
    ty.annotations.reserve_exact(annotations.len());
    let declared = |annotation| TypeAnnotation { annotation, form: AnnotationForm::Declaration };
    ty.annotations.extend(annotations.into_iter().map(declared));
}

pub(crate) fn on_types(attributes: Attributes) -> Vec<OnType> {
    let on_types = attributes.type_annotations().into_iter().filter_map(|it| {
        let depth = it.path.iter().take_while(|&&step| step == PathStep::Element).count();
        // Compilers disagree on how many inner-type steps lead to a nested class, so any number of them does.
        let is_on_whole = it.path[depth..].iter().all(|&step| step == PathStep::InnerType);
        is_on_whole.then_some(OnType {
            target: it.target,
            depth: depth as u8,
            has_path: !it.path.is_empty(),
            annotation: it.annotation,
        })
    });
    on_types.collect()
}
