//! Lets the run-time library see the null that a test passes to a parameter which has a contract, and no check.

use nullrtc_ir::cost::{CONSTANTS_PER_TEXT, FIXED_CONSTANTS};
use nullrtc_ir::{
    ClassPlan, FlowKind, InjectionPoint, InstrumentationAction, MethodPlan, Recipe, TargetRef, ValueCheck,
};

use super::assemble::locate;
use super::requirement::{Outcome, Requirement};
use super::unit::Unit;
use crate::checker::runtime_method;
use crate::policy::Rule;

/// More than any action takes, with its site key and a few later arguments.
const BYTES_PER_ACTION: usize = 64;

pub(crate) fn recipe() -> Recipe {
    Recipe::Call(runtime_method("tolerated", "(Ljava/lang/Object;Ljava/lang/String;)V"))
}

/// Witnesses are a help and no promise, so they go only where there is room to spare.
pub(crate) fn witnesses(
    unit: &Unit,
    requirements: &[Requirement],
    outcomes: &[Outcome],
    mut plan: ClassPlan,
) -> ClassPlan {
    if 2 * FIXED_CONSTANTS + 2 * CONSTANTS_PER_TEXT * requirements.len() > unit.flow.constant_room / 2 {
        return plan;
    }
    let excused =
        requirements.iter().zip(outcomes).filter(|(_, outcome)| matches!(outcome, Outcome::Refused(Rule::Excused(_))));
    for (Requirement { site, .. }, _) in excused {
        let (Some(index), (_, TargetRef::Parameter(parameter), _)) = (site.method(), locate(unit, *site)) else {
            continue;
        };
        let (method, flow) = (unit.policies[index].method, &unit.flow.methods[index]);
        if flow.events.len() * BYTES_PER_ACTION > flow.byte_room {
            continue;
        }
        let place = plan.methods.iter().position(|it| method.is(&it.name, &it.descriptor)).unwrap_or_else(|| {
            plan.methods.push(MethodPlan {
                name: method.name().into(),
                descriptor: method.descriptor().into(),
                ..MethodPlan::default()
            });
            plan.methods.len() - 1
        });
        let (target, message) = (TargetRef::Parameter(parameter), format!("{}.{}", unit.class.name, method.name()));
        let witness = ValueCheck::witness(FlowKind::MethodParameter, target, InjectionPoint::Entry, message);
        plan.methods[place].actions.insert(0, InstrumentationAction::Check(witness));
    }
    plan
}
