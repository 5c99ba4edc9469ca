//! Reads one method's declaration, and puts each annotation on the parameter that it was written on.

use std::ops::Range;

use nullrtc_classfile::{
    AnnotationTarget, Attributes, ClassError, ClassFile, Member, MethodDescriptor, Result, slot_count, standard,
};
use nullrtc_ir::{Access, ClassDecl, Lambda, MethodDecl, MethodRole, MethodSignature, Name, Parameter};

use super::{annotations, types, with_synthetic};
use crate::idioms;

pub(super) fn declare(
    class: &ClassFile,
    owner: &ClassDecl,
    member: &Member,
    lambda: Option<Box<Lambda>>,
) -> Result<MethodDecl> {
    let (name, descriptor) = (class.utf8(member.name)?, class.utf8(member.descriptor)?);
    let read = || {
        let (attributes, code) = (class.attributes_of(member), class.code(member));
        let erased = MethodDescriptor::parse(descriptor)?;
        let parameter =
            |ty: &&str| Parameter { ty: types::erased(ty, &owner.name), written: false, slots: slot_count(ty) as u8 };
        let mut method = MethodDecl {
            name: name.into(),
            descriptor: descriptor.into(),
            access: with_synthetic(member.access, attributes),
            role: MethodRole::Ordinary,
            parameters: erased.parameters.iter().map(parameter).collect(),
            result: types::erased(erased.result, &owner.name),
            extras: None,
            has_code: code.is_some(),
            has_annotated_code: code.as_ref().is_some_and(|code| code.attributes.has_type_annotations()),
        };
        let mut written = 0..erased.parameters.len();
        if let Some(lambda) = lambda {
            written.start = lambda.captures.min(written.end);
            method.role = MethodRole::Lambda(lambda);
        } else if method.access.any(Access::BRIDGE) {
            let target = idioms::bridge_target(class, name, code.as_ref())?;
            method.role = MethodRole::Bridge { target: target.map(Box::from) };
            // javac copies annotations onto a bridge, with paths that fit nothing.
            return Ok(method);
        } else if name == "<init>" {
            written = idioms::written_constructor_parameters(class, owner, &erased, attributes, code.as_ref())?;
            let components = owner.components.as_ref().map(|all| all.iter().map(|it| it.descriptor.as_str()));
            if components.is_some_and(|components| components.eq(erased.parameters.iter().copied())) {
                method.role = MethodRole::CanonicalConstructor;
            }
        } else if is_open(method.access) {
            keep_for_overrides(class, attributes, &mut method)?;
        }
        annotate(class, attributes, &erased, written, &mut method)?;
        take_types_of_components(owner, &mut method);
        Ok(method)
    };
    read().map_err(|error: ClassError| error.in_method(name, descriptor))
}

fn annotate(
    class: &ClassFile,
    attributes: Attributes,
    erased: &MethodDescriptor,
    written: Range<usize>,
    method: &mut MethodDecl,
) -> Result<()> {
    let MethodDecl { parameters, result: result_type, extras, .. } = method;
    parameters[written.clone()].iter_mut().for_each(|parameter| parameter.written = true);
    // A table counts either every parameter of the descriptor or the written ones, and only its length tells which.
    let total = parameters.len();
    let counted_by = |length: usize| [0..total, written.clone()].into_iter().find(|range| range.len() == length);

    let on_types = attributes.type_annotations();
    if let Some(signature) = attributes.signature()? {
        let (mut type_parameters, generic, result) = match MethodSignature::parse(signature) {
            Some(it) => (it.type_parameters, Some(it.parameters), Some(it.result)),
            None => (Vec::new(), None, None),
        };
        types::annotate_type_parameters(class, &mut type_parameters, &on_types);
        let mut placed = generic.and_then(|types| Some((counted_by(types.len())?.start, types)));
        for index in written.clone() {
            let generic = placed.as_mut().map(|(first, types)| std::mem::take(&mut types[index - *first]));
            types::refine(&mut parameters[index].ty, generic);
        }
        types::refine(result_type, result);
        if !type_parameters.is_empty() {
            extras.get_or_insert_default().type_parameters = type_parameters;
        }
    }

    annotations::attach_declared(result_type, attributes.annotations()?);
    for table in attributes.parameter_annotations()? {
        match counted_by(table.len()) {
            Some(range) => parameters[range]
                .iter_mut()
                .zip(table)
                .for_each(|(parameter, list)| annotations::attach_declared(&mut parameter.ty, list)),
            None => parameters.iter_mut().for_each(|parameter| parameter.written = false),
        }
    }
    for on_type in on_types {
        match on_type.target {
            AnnotationTarget::Result => annotations::attach_to_member(on_type, class, erased.result, result_type),
            AnnotationTarget::Receiver => extras.get_or_insert_default().receiver.push(on_type.annotation),
            AnnotationTarget::Parameter(index) => {
                if let Some(index) = written.clone().nth(index.into()) {
                    annotations::attach_to_member(on_type, class, erased.parameters[index], &mut parameters[index].ty);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn take_types_of_components(owner: &ClassDecl, method: &mut MethodDecl) {
    for (index, component) in owner.components.iter().flatten().enumerate() {
        if method.role == MethodRole::CanonicalConstructor {
            types::take_arguments_of_component(&mut method.parameters[index].ty, &component.ty);
        } else if method.name == component.name && method.parameters.is_empty() {
            types::take_arguments_of_component(&mut method.result, &component.ty);
        }
    }
}

/// Whether its flags let a subclass in any package override the method and call it.
fn is_open(method: Access) -> bool {
    method.any(Access::PUBLIC | Access::PROTECTED) && !method.any(Access::STATIC | Access::FINAL | Access::ABSTRACT)
}

/// What an override has to repeat.
fn keep_for_overrides(class: &ClassFile, attributes: Attributes, method: &mut MethodDecl) -> Result<()> {
    if let Some(signature) = attributes.signature()? {
        method.extras_mut().signature = Some(signature.into());
    }
    if let Some(table) = attributes.read::<standard::Exceptions>()? {
        let names = table.exceptions().into_iter().map(|index| class.class_name(index?).map(Name::from));
        method.extras_mut().exceptions = names.collect::<Result<_>>()?;
    }
    Ok(())
}
