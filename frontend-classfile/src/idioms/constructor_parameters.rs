//! Which parameters of a constructor stood in the source.
//!
//! An enum's constructor starts with a name and an ordinal, and an inner class's with its outer instance. A local
//! class has an outer instance only outside a static context, of which no flag tells, and its captured variables come
//! last. ecj keeps no field for a capture that only the constructor uses, and javac 18 and later none for an unused
//! outer instance, so fields do not tell either. In doubt, no parameter counts as written.

use std::ops::Range;

use nullrtc_classfile::{AttributeName, Attributes, ClassFile, Code, MethodDescriptor, Result, slot_count, standard};
use nullrtc_ir::{Access, ClassDecl, Enclosure, MethodSignature};

const NONE: Range<usize> = 0..0;

pub(crate) fn written_constructor_parameters(
    class: &ClassFile,
    owner: &ClassDecl,
    descriptor: &MethodDescriptor,
    attributes: Attributes,
    code: Option<&Code>,
) -> Result<Range<usize>> {
    let total = descriptor.parameters.len();
    let starts_with =
        |outer: &str| descriptor.parameters.first().is_some_and(|first| first.get(1..first.len() - 1) == Some(outer));
    let is_static = owner.access.any(Access::STATIC) || owner.components.is_some();
    let fields_named = |prefix| owner.fields.rows().iter().filter(move |field| field.name.starts_with(prefix));
    let leading = match &owner.enclosure {
        Enclosure::Unknown => return Ok(NONE),
        Enclosure::Local { .. } | Enclosure::Member { .. } if owner.nested_name.is_none() => return Ok(NONE),
        _ if owner.access.any(Access::ENUM) => {
            return Ok(if descriptor.parameters.starts_with(&["Ljava/lang/String;", "I"]) { 2..total } else { NONE });
        }
        Enclosure::TopLevel => return Ok(0..total),
        _ if is_static => return Ok(0..total),
        Enclosure::Member { class: outer } if starts_with(outer) && lies_in_a_method(outer) => Some(1),
        Enclosure::Member { class: outer } if starts_with(outer) => return Ok(1..total),
        Enclosure::Member { .. } => return Ok(NONE),
        Enclosure::Local { class: outer, .. } if !starts_with(outer) => Some(0),
        Enclosure::Local { .. } => fields_named("this$").next().map(|_| 1),
    };
    if let Some(range) = by_flags(attributes, total)? {
        return Ok(range);
    }
    if let Some(range) = by_names(class, descriptor, code)? {
        return Ok(range);
    }
    let captures = fields_named("val$").count();
    Ok(match (leading, written_count(attributes, total)?) {
        (Some(leading), Some(count)) if leading + count + captures <= total => leading..leading + count,
        (None, Some(count)) if count + captures == total => 0..count,
        _ => NONE,
    })
}

/// A class that does can capture variables, and so can its members. Its name has a number after a `$` (JLS 13.1).
fn lies_in_a_method(class: &str) -> bool {
    class.split('$').skip(1).any(|part| part.starts_with(|first: char| first.is_ascii_digit()))
}

/// `MethodParameters` marks the others as synthetic or mandated.
fn by_flags(attributes: Attributes, total: usize) -> Result<Option<Range<usize>>> {
    const MANDATED: u16 = 0x8000;
    let Some(table) = attributes.read::<standard::MethodParameters>()? else { return Ok(None) };
    let is_written =
        table.parameters().into_iter().map(|it| Ok(it?.access_flags().bits() & (Access::SYNTHETIC | MANDATED) == 0));
    let is_written = is_written.collect::<Result<Vec<_>>>()?;
    Ok((is_written.len() == total).then(|| first_run(&is_written)))
}

/// The variable table leaves the others out, or gives them a compiler's name.
fn by_names(class: &ClassFile, descriptor: &MethodDescriptor, code: Option<&Code>) -> Result<Option<Range<usize>>> {
    let mut named_slots = Vec::new();
    let Some(code) = code else { return Ok(None) };
    code.visit_variables(AttributeName::LocalVariableTable, |variable| {
        let is_written = |name: &str| !name.starts_with("this$") && !name.starts_with("val$");
        if variable.range.offsets.start == 0 && class.utf8(variable.name).is_ok_and(is_written) {
            named_slots.push(variable.range.slot);
        }
    })?;
    let slots = descriptor.parameters.iter().scan(1, |next, ty| Some(std::mem::replace(next, *next + slot_count(ty))));
    let is_written: Vec<_> = slots.map(|slot| named_slots.contains(&slot)).collect();
    Ok((!named_slots.is_empty()).then(|| first_run(&is_written)))
}

/// A signature or a table of parameter annotations counts the written parameters, unless it counts all.
fn written_count(attributes: Attributes, total: usize) -> Result<Option<usize>> {
    if let Some(signature) = attributes.signature()? {
        return Ok(MethodSignature::parse(signature).map(|it| it.parameters.len()));
    }
    Ok(attributes.parameter_annotations()?.first().map(Vec::len).filter(|&count| count <= total))
}

fn first_run(flags: &[bool]) -> Range<usize> {
    let start = flags.iter().take_while(|&&flag| !flag).count();
    start..start + flags[start..].iter().take_while(|&&flag| flag).count()
}
