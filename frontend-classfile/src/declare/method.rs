//! Reads one method's declaration, and puts each annotation on the parameter that it was written on.

use std::ops::Range;

use nullrtc_ir::{Access, ClassDecl, Lambda, MethodDecl, MethodExtras, MethodRole, Name, Parameter};

use super::{annotations, types, with_synthetic};
use crate::error::Result;
use crate::format::{
    AnnotationTarget, Attribute, AttributeName, Attributes, ClassFile, Member, MethodDescriptor, slot_count,
};
use crate::idioms;

pub(super) fn declare(
    class: &ClassFile,
    owner: &ClassDecl,
    member: &Member,
    lambda: Option<Box<Lambda>>,
) -> Result<MethodDecl> {
    let (name, descriptor) = (class.utf8(member.name)?, class.utf8(member.descriptor)?);
    let read = || {
        let attributes = class.attributes_of(member);
        let erased = MethodDescriptor::parse(descriptor)?;
        let code = class.code(member);
        let access = with_synthetic(member.access, attributes);
        let parameter = |descriptor: &&str| Parameter {
            ty: types::erased(descriptor, &owner.name),
            written: false,
            slots: slot_count(descriptor) as u8,
        };
        let mut method = MethodDecl {
            name: name.into(),
            descriptor: descriptor.into(),
            access,
            parameters: erased.parameters.iter().map(parameter).collect(),
            result: types::erased(erased.result, &owner.name),
            extras: extras(class, attributes)?,
            has_code: code.is_some(),
            has_annotated_code: code.as_ref().is_some_and(|code| annotations::has_type_annotations(code.attributes)),
            ..MethodDecl::default()
        };
        let mut written = 0..erased.parameters.len();
        if let Some(lambda) = lambda {
            written.start = lambda.captures.min(written.end);
            method.role = MethodRole::Lambda(lambda);
        } else if access.any(Access::BRIDGE) {
            // javac copies annotations onto a bridge, with paths that fit nothing.
            method.role =
                MethodRole::Bridge { target: idioms::bridge_target(class, name, code.as_ref())?.map(Box::new) };
            return Ok(method);
        } else if method.is_constructor() {
            written = idioms::written_constructor_parameters(class, owner, &erased, attributes, code.as_ref())?;
            let components =
                owner.components.as_ref().map(|all| all.iter().map(|component| component.descriptor.as_str()));
            if components.is_some_and(|components| components.eq(erased.parameters.iter().copied())) {
                method.role = MethodRole::CanonicalConstructor;
            }
        }
        annotate(class, attributes, &erased, written, &mut method)?;
        Ok(method)
    };
    read().map_err(|error: crate::ClassError| error.in_method(name, descriptor))
}

fn annotate(
    class: &ClassFile,
    attributes: Attributes,
    erased: &MethodDescriptor,
    written: Range<usize>,
    method: &mut MethodDecl,
) -> Result<()> {
    method.parameters[written.clone()].iter_mut().for_each(|parameter| parameter.written = true);
    if let [] | [Attribute { name: AttributeName::Code, .. }] = attributes.all {
        return Ok(());
    }
    // A table counts either every parameter of the descriptor or the written ones, and only its length tells which.
    let total = method.parameters.len();
    let counted_by = |length: usize| [0..total, written.clone()].into_iter().find(|range| range.len() == length);

    let on_types = annotations::on_types(class, attributes);
    if let Some(signature) = types::signature(class, attributes)? {
        let (type_parameters, rest) = types::type_parameters(signature, &on_types).unwrap_or_default();
        let (parameters, result) = types::method_types(rest).unzip();
        let placed = parameters.and_then(|types| Some((counted_by(types.len())?.start, types)));
        for index in written.clone() {
            let signature = placed.as_ref().map(|(first, types)| types[index - first]);
            types::refine(&mut method.parameters[index].ty, signature);
        }
        types::refine(&mut method.result, result);
        method.extras_mut().type_parameters = type_parameters;
    }

    annotations::attach_declared(&mut method.result, annotations::on_declaration(class, attributes)?);
    for table in annotations::on_parameters(class, attributes)? {
        match counted_by(table.len()) {
            Some(range) => method.parameters[range]
                .iter_mut()
                .zip(table)
                .for_each(|(parameter, list)| annotations::attach_declared(&mut parameter.ty, list)),
            None => method.parameters.iter_mut().for_each(|parameter| parameter.written = false),
        }
    }
    for on_type in on_types {
        match on_type.target {
            AnnotationTarget::Result => on_type.attach_to_member(class, erased.result, &mut method.result),
            AnnotationTarget::Receiver => method.extras_mut().receiver.push(on_type.annotation),
            AnnotationTarget::Parameter(index) => {
                if let Some(index) = written.clone().nth(index.into()) {
                    on_type.attach_to_member(class, erased.parameters[index], &mut method.parameters[index].ty);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn extras(class: &ClassFile, attributes: Attributes) -> Result<Option<Box<MethodExtras>>> {
    let signature = types::signature(class, attributes)?.map(Name::from);
    let exceptions = match attributes.find(AttributeName::Exceptions) {
        Some(mut table) => {
            table.rows()?.map(|[index]| class.class_name(index).map(Name::from)).collect::<Result<_>>()?
        }
        None if signature.is_some() => Vec::new(),
        None => return Ok(None),
    };
    Ok(Some(Box::new(MethodExtras { signature, exceptions, ..MethodExtras::default() })))
}
