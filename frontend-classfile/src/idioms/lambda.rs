//! Lambda bodies.
//!
//! A body is a private method whose name is no guide: ecj writes `lambda$0`, and javac's `lambda$run$0` does not say
//! which `run`. The `invokedynamic` that creates the lambda tells its method, its interface and its captures.

use std::collections::HashMap;

use nullrtc_classfile::opcode::INVOKEDYNAMIC;
use nullrtc_classfile::{ClassFile, Member, MethodDescriptor, Result};
use nullrtc_ir::{Access, Id, Lambda, MethodId, MethodKey};

use super::{Bootstrap, Bootstraps};

/// For each of `methods`, what is known of it as a lambda body. Empty if none can be one.
pub(crate) fn find_lambdas(
    class: &ClassFile,
    class_name: &str,
    methods: &[&Member],
) -> Result<Vec<Option<Box<Lambda>>>> {
    let bootstraps = Bootstraps::read(class)?;
    let bodies = if bootstraps.makes_lambdas() { possible_bodies(class, methods)? } else { HashMap::new() };
    if bodies.is_empty() {
        return Ok(Vec::new());
    }
    let mut lambdas = vec![None; methods.len()];
    for (host, method) in methods.iter().enumerate() {
        let Some(code) = class.code(method).filter(|code| code.bytes.contains(&INVOKEDYNAMIC)) else { continue };
        if class.utf8(method.name)? == "$deserializeLambda$" {
            continue;
        }
        for instruction in code.instructions()?.iter().filter(|it| it.opcode == INVOKEDYNAMIC) {
            let (bootstrap, name, site) = bootstraps.call_site(class, instruction.constant())?;
            let Bootstrap::Lambda { erased_type, body, has_markers, .. } = bootstrap else { continue };
            let body = class.handled_member(body)?;
            let Some(&index) = bodies.get(&(body.name, body.descriptor)).filter(|_| body.class == class_name) else {
                continue;
            };

            let descriptor = class.method_type(erased_type)?;
            let interface = MethodDescriptor::parse(site)?.result.trim_end_matches(';');
            let method = MethodKey { name: name.into(), descriptor: descriptor.into() };
            let parameter_count =
                |descriptor| MethodDescriptor::parse(descriptor).map(|parsed| parsed.parameters.len());
            let captures = parameter_count(body.descriptor)?.checked_sub(parameter_count(descriptor)?);
            let implements = captures
                .filter(|_| !has_markers)
                .map(|_| (interface.strip_prefix('L').unwrap_or_default().into(), method));
            record(
                &mut lambdas[index],
                MethodId::new(host),
                Lambda { hosts: Vec::new(), implements, captures: captures.unwrap_or(0) },
            );
        }
    }
    Ok(lambdas)
}

/// A method reference names an ordinary method or ecj's accessor, which is no body. Kotlin's bodies are not synthetic.
fn possible_bodies<'c>(class: &'c ClassFile, methods: &[&Member]) -> Result<HashMap<(&'c str, &'c str), usize>> {
    let mut bodies = HashMap::new();
    for (index, method) in methods.iter().enumerate() {
        if method.access.any(Access::SYNTHETIC | Access::PRIVATE) && !method.access.any(Access::BRIDGE) {
            let name = class.utf8(method.name)?;
            if method.access.any(Access::SYNTHETIC) && !name.starts_with("access$") || name.contains("$lambda") {
                bodies.insert((name, class.utf8(method.descriptor)?), index);
            }
        }
    }
    Ok(bodies)
}

fn record(known: &mut Option<Box<Lambda>>, host: MethodId, seen: Lambda) {
    let lambda = known.get_or_insert_with(|| Box::new(seen.clone()));
    if lambda.implements != seen.implements {
        lambda.implements = None;
    }
    if lambda.hosts.last() != Some(&host) {
        lambda.hosts.push(host);
    }
}
