//! The few methods of test tools that are observed. All others stay as they are.

use nullrtc_ir::{FlowKind, InjectionPoint, Observation, Observing, SiteTrait, TargetRef, TrailSite, TrailStep};

use super::sites::Sites;
use crate::test_tools::{ToolMethod, tool_method};

/// `follow` gives the observations that any other code would get.
pub(super) fn of_method(sites: &Sites, index: usize, follow: impl FnOnce() -> Vec<Observation>) -> Vec<Observation> {
    let flow = sites.unit.flow;
    let told = match tool_method(&sites.unit.class.name, sites.unit.policies[index].method.name()) {
        Some(ToolMethod::Answers) => return follow(),
        Some(ToolMethod::Makes) => SiteTrait::MadeByTool,
        Some(ToolMethod::Starts) => SiteTrait::TestStarts,
        Some(ToolMethod::Ends) => SiteTrait::TestEnds,
        Some(ToolMethod::Tells) => SiteTrait::TestStatus,
        Some(ToolMethod::Sets { .. }) | None => return Vec::new(),
    };
    let tap = |at: InjectionPoint, parameter| {
        let site =
            TrailSite { traits: vec![told], ..sites.bare(index, TrailStep::FieldWrite, at.offset().unwrap_or(0)) };
        Observation { at, does: Observing::Tap { parameter, site } }
    };
    let events = flow.events[flow.methods[index].events].iter();
    Vec::from_iter(events.filter_map(|event| match told {
        SiteTrait::MadeByTool => (event.kind == FlowKind::MethodReturn).then(|| tap(event.at, None)),
        _ => (event.target == TargetRef::Parameter(0)).then(|| tap(event.at, Some(0))),
    }))
}
