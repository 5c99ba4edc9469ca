//! Puts the new class together from copied and rewritten parts.

use nullrtc_classfile::{AttributeName, ClassFile, MARK, mark_contents};
use nullrtc_ir::{ClassPlan, Digest, PlanPlace, Recipes};
use rustc_hash::FxHashMap;

use crate::assembler::Put;
use crate::bridge::{add_bridges, reroute_compilers_bridges};
use crate::emitter::Emitter;
use crate::error::{ApplyError, Result, misfit};
use crate::method::MethodRewriter;

/// The bytes of `class` with `plan` applied and a mark that holds `options`, or `None` if the plan changes nothing.
///
/// The caller makes sure that the plan was made for this class, and that the class carries no mark yet.
pub fn instrument(
    class: &ClassFile,
    plan: &ClassPlan,
    recipes: &Recipes,
    options: Digest,
) -> std::result::Result<Option<Vec<u8>>, ApplyError> {
    if plan.changes_nothing() {
        return Ok(None);
    }
    Ok(Some(rewrite(class, plan, recipes, options)?))
}

fn rewrite(class: &ClassFile, plan: &ClassPlan, recipes: &Recipes, options: Digest) -> Result<Vec<u8>> {
    let layout = class.layout();
    let mut emitter = Emitter::new(class, layout, plan, recipes)?;
    let bytes = reroute_compilers_bridges(&mut emitter)?;

    let mut methods = Vec::with_capacity((layout.attributes - layout.methods) * 5 / 4 + 64);
    let mut rewriter = MethodRewriter::default();
    let mut copied = layout.methods + 2;
    for (declared, planned) in locate_methods(class, plan)? {
        let (member, method) = (&class.methods()[declared], &plan.methods[planned]);
        let mut rewrite_code = || {
            let no_code = || misfit!("the method is abstract or native, so it has no code to check");
            let original = class.attributes_of(member).find(AttributeName::Code).ok_or_else(no_code)?;
            methods.extend_from_slice(&bytes[copied..original.offset() - size_of::<u32>()]);
            copied = original.offset() + original.rest().len();
            let code = class.code(member).ok_or_else(no_code)?;
            methods.put_sized(|out| rewriter.rewrite(&mut emitter, member, &code, planned, out))
        };
        rewrite_code().map_err(|fault| {
            fault.at(PlanPlace::Method { method: planned, action: None }).in_method(&method.name, &method.descriptor)
        })?;
    }
    methods.extend_from_slice(&bytes[copied..layout.attributes]);
    add_bridges(&mut emitter)?;

    let Emitter { mut pool, added, .. } = emitter;
    let mark_name = pool.utf8(MARK)?;
    let mut out = pool.finish();
    out.extend_from_slice(&bytes[layout.header..layout.fields]);
    out.put_u16(count(class.fields().len() + added.fields.count, "fields")?);
    out.extend_from_slice(&bytes[layout.fields + 2..layout.methods]);
    out.extend_from_slice(&added.fields.bytes);
    out.put_u16(count(class.methods().len() + added.methods.count, "methods")?);
    out.extend_from_slice(&methods);
    out.extend_from_slice(&added.methods.bytes);
    out.put_u16(count(class.attributes().iter().count() + 1, "attributes")?);
    for attribute in class.attributes().iter() {
        let mut contents = attribute.contents;
        if attribute.name == AttributeName::BootstrapMethods && added.bootstraps.count > 0 {
            let total = count(usize::from(contents.u16()?) + added.bootstraps.count, "bootstrap methods")?;
            out.put_attribute(
                attribute.name_index,
                &[&total.to_be_bytes(), contents.rest(), &added.bootstraps.bytes].concat(),
            );
        } else {
            out.put_attribute(attribute.name_index, contents.rest());
        }
    }
    out.put_attribute(mark_name, &mark_contents(options.mark()));
    out.extend_from_slice(&bytes[layout.end..]);
    Ok(out)
}

fn count(count: usize, what: &str) -> Result<u16> {
    u16::try_from(count).map_err(|_| misfit!("the class would have more than 65,535 {what}"))
}

/// For each method with actions, its index in the class and in the plan, in the order of the class.
fn locate_methods(class: &ClassFile, plan: &ClassPlan) -> Result<Vec<(usize, usize)>> {
    let planned = || plan.methods.iter().enumerate().filter(|(_, method)| !method.actions.is_empty());

    // A plan that nobody reordered needs no table.
    let mut pairs = Vec::with_capacity(plan.methods.len());
    let mut declared = class.methods().iter().enumerate();
    let spells = |constant, text: &str| class.utf8(constant).is_ok_and(|own| own == text);
    let in_order = planned().all(|(index, method)| {
        let found = declared.find(|(_, it)| spells(it.name, &method.name) && spells(it.descriptor, &method.descriptor));
        found.map(|(found, _)| pairs.push((found, index))).is_some()
    });
    if in_order {
        return Ok(pairs);
    }

    let mut unclaimed = FxHashMap::default();
    for (index, member) in class.methods().iter().enumerate() {
        unclaimed.insert((class.utf8(member.name)?, class.utf8(member.descriptor)?), Some(index));
    }
    pairs.clear();
    for (index, method) in planned() {
        let (name, descriptor) = (method.name.as_str(), method.descriptor.as_str());
        let found = match unclaimed.get_mut(&(name, descriptor)) {
            Some(found) => found.take().ok_or_else(|| misfit!("the plan lists method {name}{descriptor} twice")),
            None => Err(misfit!("the class declares no method {name}{descriptor}")),
        };
        pairs.push((found.map_err(|fault| fault.at(PlanPlace::Method { method: index, action: None }))?, index));
    }
    pairs.sort_unstable();
    Ok(pairs)
}
