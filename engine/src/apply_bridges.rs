//! Tests a stored plan's bridges against the superclasses among the inputs.
//!
//! The backend sees one class at a time, and the JVM refuses an override of a final method, or one with less access.

use std::iter::successors;

use nullrtc_backend_bytecode::ApplyError;
use nullrtc_ir::{Access, BridgePlan, ClassDecl, ClassPlan, PlanPlace, Visibility, dotted};
use nullrtc_passes::DeclarationSource;

use crate::store::Views;
use crate::walk::InputClass;

/// An end to a cyclic hierarchy.
const MOST_SUPERCLASSES: usize = 1000;

pub(super) fn check<'s>(class: &InputClass<'_, 's>, plan: &ClassPlan, views: &Views<'s>) -> Result<(), ApplyError> {
    let Some(superclass) = class.file.superclass().filter(|_| !plan.bridges.is_empty()) else { return Ok(()) };
    let view = views.of(class.input, &class.input.package_root(class.entry, class.name));
    let nearest = view.class(class.file.class_name(superclass)?);
    let superclasses = successors(nearest, |class| view.class(class.superclass.as_deref()?));
    let superclasses = Vec::from_iter(superclasses.take(MOST_SUPERCLASSES));
    for (index, bridge) in plan.bridges.iter().enumerate() {
        if let Some(reason) = flaw(bridge, &superclasses) {
            return Err(ApplyError::Misfit { place: PlanPlace::Bridge { bridge: index, action: None }, reason });
        }
    }
    Ok(())
}

fn flaw(bridge: &BridgePlan, superclasses: &[&ClassDecl]) -> Option<String> {
    let mut declared = superclasses.iter().filter_map(|it| Some((it, it.method(&bridge.name, &bridge.descriptor)?)));
    let Some((owner, method)) = declared.next() else {
        let are_all_known = superclasses.last()?.superclass.as_deref() == Some("java/lang/Object");
        return are_all_known.then(|| "no superclass below Object declares the method".into());
    };
    let (access, owner) = (owner.methods[method].access, dotted(&owner.name));
    if access.any(Access::FINAL | Access::STATIC | Access::PRIVATE | Access::ABSTRACT) {
        return Some(format!("the method is final, static, private or abstract in {owner}"));
    }
    (access.any(Access::PUBLIC) && bridge.visibility != Visibility::Public)
        .then(|| format!("the method is public in {owner}, and must stay so"))
}
