//! Reads what a class declares.

pub(crate) mod annotations;
mod method;
mod module;
mod nesting;
pub(crate) mod types;

use std::borrow::Cow;

use nullrtc_ir::{Access, ClassDecl, FieldDecl, Members, Name};

use crate::error::Result;
use crate::format::{AnnotationTarget, AttributeName, Attributes, ClassFile, Member};
use crate::idioms;

pub fn declare(class: &ClassFile) -> Result<ClassDecl> {
    let mut decl = ClassDecl {
        superclass: class.superclass().map(|index| class.class_name(index).map(Name::from)).transpose()?,
        interfaces: class.interfaces().map(|name| name.map(Name::from)).collect::<Result<_>>()?,
        annotations: annotations::on_declaration(class, class.attributes())?,
        mark: class.mark(),
        module: module::read(class)?,
        ..ClassDecl::new(class.name()?.into(), class.access())
    };
    decl.language = idioms::language_of(class, &decl.annotations)?;
    nesting::read(class, &mut decl)?;
    if let Some(signature) = types::signature(class, class.attributes())? {
        let on_types = annotations::on_types(class, class.attributes());
        decl.type_parameters = types::type_parameters(signature, &on_types).map(|(all, _)| all).unwrap_or_default();
    }
    let field =
        |it: &Member| declare_field(class, &decl.name, it.access, [it.name, it.descriptor], class.attributes_of(it));
    decl.fields = Members::new(class.fields().iter().map(field).collect::<Result<_>>()?);
    decl.components = record_components(class, &decl.name)?;

    let members = original_methods(class);
    let mut lambdas = idioms::find_lambdas(class, &decl.name, &members)?.into_iter();
    let mut methods = Vec::with_capacity(members.len());
    for member in members.iter() {
        methods.push(method::declare(class, &decl, member, lambdas.next().flatten())?);
    }
    decl.methods = Members::new(methods);
    Ok(decl)
}

/// The methods that the compiler wrote, by `MethodId`. Leaving out nullrtc's own gives the neighbours of an
/// instrumented class the plans that they had before.
pub(crate) fn original_methods<'c>(class: &'c ClassFile) -> Cow<'c, [Member]> {
    let is_original = |method: &&Member| !class.attributes_of(method).has(AttributeName::Mark);
    match class.mark() {
        None => class.methods().into(),
        Some(_) => class.methods().iter().filter(is_original).cloned().collect(),
    }
}

fn declare_field(
    class: &ClassFile,
    owner: &str,
    access: Access,
    [name, descriptor]: [u16; 2],
    attributes: Attributes,
) -> Result<FieldDecl> {
    let descriptor = class.utf8(descriptor)?;
    let mut ty = types::erased(descriptor, owner);
    if let Some(signature) = types::signature(class, attributes)? {
        types::refine(&mut ty, Some(signature));
    }
    annotations::attach_declared(&mut ty, annotations::on_declaration(class, attributes)?);
    for on_type in annotations::on_types(class, attributes) {
        if let AnnotationTarget::Field = on_type.target {
            on_type.attach_to_member(class, descriptor, &mut ty);
        }
    }
    Ok(FieldDecl {
        name: class.utf8(name)?.into(),
        descriptor: descriptor.into(),
        access: with_synthetic(access, attributes),
        ty,
    })
}

fn record_components(class: &ClassFile, owner: &str) -> Result<Option<Vec<FieldDecl>>> {
    let Some(mut record) = class.attribute(AttributeName::Record) else { return Ok(None) };
    let components = (0..record.u16()?).map(|_| {
        let name_and_descriptor = [record.u16()?, record.u16()?];
        let attributes = class.read_attributes(&mut record)?;
        declare_field(class, owner, Access::default(), name_and_descriptor, Attributes::new(&attributes))
    });
    components.collect::<Result<_>>().map(Some)
}

/// Before Java 5, `Synthetic` was an attribute and not a flag.
fn with_synthetic(access: Access, attributes: Attributes) -> Access {
    if attributes.has(AttributeName::Synthetic) { Access(access.0 | Access::SYNTHETIC) } else { access }
}
