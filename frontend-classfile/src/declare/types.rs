//! Types, from descriptors and from generic signatures (JVMS 4.7.9.1).
//!
//! The JVM does not check signatures, so a malformed one is no error. It leaves open whether a type is a variable,
//! and so the type becomes one that nothing declares.

use nullrtc_classfile::{AnnotationTarget, ClassFile, TypeAnnotation};
use nullrtc_ir::{Leaf, TypeParameter, TypeUse};

use super::annotations::attach;

pub(crate) fn erased(descriptor: &str, own_class: &str) -> TypeUse {
    let element = descriptor.trim_start_matches('[');
    let leaf = match element.strip_prefix('L').and_then(|name| name.strip_suffix(';')) {
        Some("java/lang/Void") => Leaf::VoidClass,
        Some(name) if name == own_class => Leaf::OwnClass,
        Some(_) => Leaf::Class,
        None => Leaf::Primitive(element.bytes().next().unwrap_or(b'V')),
    };
    let dimensions = u8::try_from(descriptor.len() - element.len()).unwrap_or(u8::MAX);
    TypeUse { dimensions, leaf, ..TypeUse::default() }
}

/// Gives an erased type what its signature adds. Without one that fits, it becomes a variable that nothing declares.
pub(crate) fn refine(ty: &mut TypeUse, generic: Option<TypeUse>) {
    match generic.map(|generic| generic.leaf) {
        _ if matches!(ty.leaf, Leaf::Primitive(_)) => {}
        Some(Leaf::Named(class)) if class.arguments.is_empty() => {}
        Some(Leaf::VoidClass) => {}
        Some(leaf @ (Leaf::Named(_) | Leaf::Variable(_))) => ty.leaf = leaf,
        _ => ty.leaf = Leaf::Variable(Box::new("?".into())),
    }
}

pub(super) fn annotate_type_parameters(
    class: &ClassFile,
    parameters: &mut [TypeParameter],
    on_types: &[TypeAnnotation],
) {
    for on_type in on_types {
        let (AnnotationTarget::TypeParameter(index) | AnnotationTarget::Bound { parameter: index, .. }) =
            on_type.target
        else {
            continue;
        };
        let Some(parameter) = parameters.get_mut(usize::from(index)) else { continue };
        match on_type.target {
            AnnotationTarget::Bound { bound, .. } => {
                let bound =
                    parameter.bounds.get_mut(usize::from(bound.saturating_sub(parameter.lacks_class_bound.into())));
                bound.into_iter().for_each(|ty| attach(class, &on_type.path, on_type.annotation.clone(), ty));
            }
            _ => parameter.annotations.push(on_type.annotation.clone()),
        }
    }
}

/// The superclass comes first.
pub(super) fn annotate_supertypes(class: &ClassFile, supertypes: &mut [TypeUse], on_types: &[TypeAnnotation]) {
    for on_type in on_types {
        let index = match on_type.target {
            AnnotationTarget::Superclass => 0,
            AnnotationTarget::Interface(index) => 1 + usize::from(index),
            _ => continue,
        };
        supertypes
            .get_mut(index)
            .into_iter()
            .for_each(|ty| attach(class, &on_type.path, on_type.annotation.clone(), ty));
    }
}

/// Compilers lose the annotations in the type arguments of what they generate for a record component.
pub(super) fn take_arguments_of_component(ty: &mut TypeUse, component: &TypeUse) {
    let has_own =
        ty.arguments().iter().filter_map(|it| it.bound()).any(|it| it.any(&|inner| !inner.annotations.is_empty()));
    if !has_own && !component.arguments().is_empty() && ty.dimensions == component.dimensions {
        ty.leaf = component.leaf.clone();
    }
}
