//! The few methods of test tools that are observed. All others stay as they are.

use nullrtc_ir::{FlowKind, InjectionPoint, Observation, Observing, SiteTrait, TargetRef, TrailSite, TrailStep};

use super::sites::Sites;
use crate::test_tools::{ToolMethod, tool_method};

/// `follow` gives the observations that any other code would get.
pub(super) fn of_method(sites: &Sites, index: usize, follow: impl FnOnce() -> Vec<Observation>) -> Vec<Observation> {
    let flow = sites.unit.flow;
    let (told, parameter) = match tool_method(&sites.unit.class.name, sites.unit.policies[index].method.name()) {
        Some(ToolMethod::Answers) => return follow(),
        Some(ToolMethod::Makes) => (SiteTrait::MadeByTool, None),
        Some(ToolMethod::Copies { parameter }) => (SiteTrait::CopiedByTool, parameter),
        Some(ToolMethod::Starts) => (SiteTrait::TestStarts, Some(0)),
        Some(ToolMethod::Ends) => (SiteTrait::TestEnds, Some(0)),
        Some(ToolMethod::Tells) => (SiteTrait::TestStatus, Some(0)),
        Some(ToolMethod::Sets { .. }) | None => return Vec::new(),
    };
    let tap = |at: InjectionPoint| {
        let site =
            TrailSite { traits: vec![told], ..sites.bare(index, TrailStep::FieldWrite, at.offset().unwrap_or(0)) };
        Observation { at, does: Observing::Tap { parameter, site } }
    };
    let events = flow.events[flow.methods[index].events].iter();
    let tapped = events.filter(|event| match parameter {
        Some(parameter) => event.target == TargetRef::Parameter(parameter),
        None => event.kind == FlowKind::MethodReturn,
    });
    Vec::from_iter(tapped.map(|event| tap(event.at)))
}
