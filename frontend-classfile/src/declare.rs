//! Reads what a class declares.

pub(crate) mod annotations;
mod method;
mod module;
mod nesting;
pub(crate) mod types;

use nullrtc_classfile::{
    AnnotationTarget, AttributeName, AttributeTable, Attributes, ClassError, ClassFile, Item, Member, Result,
};
use nullrtc_ir::{Access, ClassDecl, ClassSignature, FieldDecl, Members, Name, TypeUse};

use crate::idioms;

/// Members share the texts of the pool, and each declaration has its own copy. Real classes stay below a hundredth.
const MOST_TEXT_BYTES: usize = 64 << 20;

pub fn declare(class: &ClassFile) -> Result<ClassDecl> {
    let length = |index| {
        class.constant::<Item>(index).map_or(0, |it| if let Item::Utf8(it) = it { it.content.len() } else { 0 })
    };
    let members = class.fields().iter().chain(class.methods());
    if members.map(|it| length(it.name) + length(it.descriptor)).sum::<usize>() > MOST_TEXT_BYTES {
        return Err(ClassError::damaged("the names and descriptors of its members exceed the limit of 64 MiB"));
    }
    let mut decl = ClassDecl {
        superclass: class.superclass().map(|index| class.class_name(index).map(Name::from)).transpose()?,
        interfaces: class.interfaces().map(|name| name.map(Name::from)).collect::<Result<_>>()?,
        annotations: class.attributes().annotations()?,
        source_file: class.source_file()?.map(Name::from),
        mark: class.mark(),
        module: module::read(class)?,
        ..ClassDecl::new(class.name()?.into(), class.access())
    };
    decl.language = idioms::language_of(class, &decl.annotations)?;
    nesting::read(class, &mut decl)?;
    if let Some(mut signature) = class.attributes().signature()?.and_then(ClassSignature::parse) {
        let on_types = class.attributes().type_annotations();
        types::annotate_type_parameters(class, &mut signature.type_parameters, &on_types);
        types::annotate_supertypes(class, &mut signature.supertypes, &on_types);
        (decl.type_parameters, decl.generic_supertypes) = (signature.type_parameters, signature.supertypes);
    }
    let field =
        |it: &Member| declare_field(class, &decl.name, it.access, [it.name, it.descriptor], class.attributes_of(it));
    decl.fields = Members::new(class.fields().iter().map(field).collect::<Result<_>>()?);
    decl.components = record_components(class, &decl.name)?;
    for component in decl.components.iter_mut().flatten() {
        if let Some(field) = decl.fields.find(&component.name, &component.descriptor) {
            types::take_arguments_of_component(&mut component.ty, &decl.fields[field].ty);
        }
    }

    let members = original_methods(class);
    let mut lambdas = idioms::find_lambdas(class, &decl.name, &members)?.into_iter();
    let mut methods = Vec::with_capacity(members.len());
    for member in members {
        methods.push(method::declare(class, &decl, member, lambdas.next().flatten())?);
    }
    decl.methods = Members::new(methods);
    Ok(decl)
}

/// The methods that the compiler wrote, by `MethodId`. Leaving out nullrtc's own gives the neighbours of an
/// instrumented class the plans that they had before.
pub(crate) fn original_methods<'c>(class: &'c ClassFile) -> Vec<&'c Member<'c>> {
    class
        .methods()
        .iter()
        .filter(|method| class.mark().is_none() || !class.attributes_of(method).has(AttributeName::Mark))
        .collect()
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
    if let Some(signature) = attributes.signature()? {
        types::refine(&mut ty, TypeUse::parse(signature));
    }
    annotations::attach_declared(&mut ty, attributes.annotations()?);
    for on_type in attributes.type_annotations() {
        if let AnnotationTarget::Field = on_type.target {
            annotations::attach_to_member(on_type, class, descriptor, &mut ty);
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
    let Some(record) = class.record()? else { return Ok(None) };
    let components = record.components().into_iter().map(|component| {
        let it = component?;
        let attributes = AttributeTable::new(it.attributes(), class.pool())?;
        declare_field(
            class,
            owner,
            Access::default(),
            [it.name().as_u16(), it.descriptor().as_u16()],
            attributes.of(class),
        )
    });
    components.collect::<Result<_>>().map(Some)
}

/// Before Java 5, `Synthetic` was an attribute and not a flag.
fn with_synthetic(access: Access, attributes: Attributes) -> Access {
    if attributes.has(AttributeName::Synthetic) { Access(access.0 | Access::SYNTHETIC) } else { access }
}
