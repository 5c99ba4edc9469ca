//! Types, from descriptors and from generic signatures (JVMS 4.7.9.1).
//!
//! The JVM does not check signatures, so a malformed one is no error. It leaves open whether a type is a variable,
//! and so the type becomes one that nothing declares.

use nullrtc_ir::{Leaf, Name, TypeParameter, TypeUse};
use smallvec::SmallVec;

use super::annotations::OnType;
use nullrtc_classfile::AnnotationTarget;

pub(crate) fn erased(descriptor: &str, own_class: &str) -> TypeUse {
    let element = descriptor.trim_start_matches('[');
    let leaf = match element.strip_prefix('L').and_then(|name| name.strip_suffix(';')) {
        Some("java/lang/Void") => Leaf::VoidClass,
        Some(name) if name == own_class => Leaf::OwnClass,
        Some(_) => Leaf::Class,
        None if matches!(element, "I" | "J") => Leaf::Integer,
        None => Leaf::OtherPrimitive,
    };
    let dimensions = u8::try_from(descriptor.len() - element.len()).unwrap_or(u8::MAX);
    TypeUse { dimensions, leaf, ..TypeUse::default() }
}

/// Makes an erased type a type variable if its `signature` says so, or if there is none that fits it.
pub(crate) fn refine(ty: &mut TypeUse, signature: Option<&str>) {
    if matches!(ty.leaf, Leaf::Integer | Leaf::OtherPrimitive) {
        return;
    }
    let element = signature.unwrap_or_default().trim_start_matches('[');
    if !element.starts_with('L') {
        let name = element.strip_prefix('T').and_then(|name| name.strip_suffix(';'));
        ty.leaf = Leaf::Variable(Box::new(name.unwrap_or("?").into()));
    }
}

/// The type parameters that open a class's or a method's signature, and the rest of it.
pub(crate) fn type_parameters<'s>(signature: &'s str, on_types: &[OnType]) -> Option<(Vec<TypeParameter>, &'s str)> {
    let Some(mut rest) = signature.strip_prefix('<') else { return Some((Vec::new(), signature)) };
    let mut parameters = Vec::new();
    while !rest.starts_with('>') {
        let (name, bounds) = rest.split_at(rest.find(':')?);
        let index = u8::try_from(parameters.len()).ok()?;
        let mut parameter = TypeParameter { name: Name::from(name), ..TypeParameter::default() };
        // Bound 0 is the class bound, which may be absent.
        let first_bound = u8::from(bounds.starts_with("::"));
        rest = &bounds[usize::from(first_bound)..];
        while let Some(bound) = rest.strip_prefix(':') {
            let mut ty = TypeUse::default();
            let (signature, after) = split_type(bound)?;
            refine(&mut ty, Some(signature).filter(|signature| !signature.starts_with('[')).or(Some("L")));
            parameter.bounds.push(ty);
            rest = after;
        }
        for on_type in on_types {
            match on_type.target {
                AnnotationTarget::TypeParameter(at) if at == index => {
                    parameter.annotations.push(on_type.annotation.clone())
                }
                AnnotationTarget::Bound { parameter: at, bound } if at == index => {
                    if let Some(ty) = parameter.bounds.get_mut(usize::from(bound.saturating_sub(first_bound))) {
                        on_type.clone().attach_to(ty);
                    }
                }
                _ => {}
            }
        }
        parameters.push(parameter);
    }
    Some((parameters, &rest[1..]))
}

/// The parameters and the result in what follows a method's type parameters.
pub(crate) fn method_types(signature: &str) -> Option<(SmallVec<[&str; 8]>, &str)> {
    let mut rest = signature.strip_prefix('(')?;
    let mut parameters = SmallVec::new();
    while !rest.starts_with(')') {
        let (parameter, after) = split_type(rest)?;
        parameters.push(parameter);
        rest = after;
    }
    Some((parameters, split_type(&rest[1..])?.0))
}

/// The first type in `text`, and what follows it.
fn split_type(text: &str) -> Option<(&str, &str)> {
    let bytes = text.as_bytes();
    let start = bytes.iter().position(|&byte| byte != b'[')?;
    if !matches!(bytes[start], b'L' | b'T') {
        return text.split_at_checked(start + 1);
    }
    let mut open_arguments = 0;
    let end = memchr::memchr3_iter(b'<', b'>', b';', bytes).find(|&at| {
        open_arguments += i32::from(bytes[at] == b'<') - i32::from(bytes[at] == b'>');
        bytes[at] == b';' && open_arguments == 0
    })?;
    Some(text.split_at(end + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_bounds_and_skips_type_arguments() {
        let signature = "<A::Lx/C<TA;>;B:TA;:Lx/D;>([TB;Lx/O<TA;>.I<*>;J)TA;^TE;";
        let (parameters, rest) = type_parameters(signature, &[]).unwrap();
        let leaves = |index: usize| parameters[index].bounds.iter().map(|ty| ty.leaf.clone()).collect::<Vec<_>>();
        assert_eq!(leaves(0), [Leaf::Class]);
        assert_eq!(leaves(1), [Leaf::Variable(Box::new("A".into())), Leaf::Class]);
        let (parameters, result) = method_types(rest).unwrap();
        assert_eq!((parameters.as_slice(), result), (&["[TB;", "Lx/O<TA;>.I<*>;", "J"][..], "TA;"));
    }

    #[test]
    fn a_malformed_signature_leaves_the_type_in_doubt() {
        assert!(type_parameters("<A:Lx", &[]).is_none());
        assert!(method_types("(é)V").is_none());
        let mut ty = erased("Ljava/lang/Object;", "a/B");
        refine(&mut ty, None);
        assert_eq!(ty.leaf, Leaf::Variable(Box::new("?".into())));
    }
}
