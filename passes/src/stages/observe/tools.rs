//! The few methods of test tools that are observed. All others stay as they are.

use nullrtc_ir::{FlowKind, MethodRole, Observation, Observing, SiteTrait, TargetRef, TrailSite, TrailStep};

use super::sites::Sites;
use crate::test_tools::{ToolMethod, tool_methods};

/// `follow` gives the observations that any other code would get.
pub(super) fn of_method(sites: &Sites, index: usize, follow: impl Fn() -> Vec<Observation>) -> Vec<Observation> {
    let rows = tool_methods(&sites.unit.class.name, sites.unit.policies[index].method.name());
    Vec::from_iter(rows.flat_map(|row| match row {
        ToolMethod::Answers => [taps(sites, index, SiteTrait::Answers, Some(0)), follow()].concat(),
        ToolMethod::Makes => taps(sites, index, SiteTrait::MadeByTool, None),
        ToolMethod::Copies { parameter } => taps(sites, index, SiteTrait::CopiedByTool, parameter),
        ToolMethod::Fails { parameter } => taps(sites, index, SiteTrait::Failure, Some(parameter)),
        ToolMethod::Starts => taps(sites, index, SiteTrait::TestStarts, Some(0)),
        ToolMethod::Ends => taps(sites, index, SiteTrait::TestEnds, Some(0)),
        ToolMethod::Tells => taps(sites, index, SiteTrait::TestStatus, Some(0)),
        ToolMethod::Sets { .. } => Vec::new(),
    }))
}

/// The program's own `UncaughtExceptionHandler` takes the place of the agent's.
pub(super) fn of_handler(sites: &Sites, index: usize) -> Vec<Observation> {
    let method = sites.unit.policies[index].method;
    let name = match &method.role {
        MethodRole::Lambda(lambda) => lambda.implements.as_ref().map_or("", |it| &it.1.name),
        _ => method.name(),
    };
    match name == "uncaughtException" && method.descriptor().ends_with("Ljava/lang/Thread;Ljava/lang/Throwable;)V") {
        true => taps(sites, index, SiteTrait::Failure, u8::try_from(method.parameters().len() - 1).ok()),
        false => Vec::new(),
    }
}

/// Of `parameter`, or else of what the method returns.
fn taps(sites: &Sites, index: usize, told: SiteTrait, parameter: Option<u8>) -> Vec<Observation> {
    let flow = sites.unit.flow;
    let tapped = flow.events[flow.methods[index].events].iter().filter(|event| match parameter {
        Some(parameter) => event.target == TargetRef::Parameter(parameter),
        None => event.kind == FlowKind::MethodReturn,
    });
    Vec::from_iter(tapped.map(|event| {
        let site = sites.bare(index, TrailStep::FieldWrite, event.at.offset().unwrap_or(0));
        Observation { at: event.at, does: Observing::Tap { parameter, site: TrailSite { traits: vec![told], ..site } } }
    }))
}
