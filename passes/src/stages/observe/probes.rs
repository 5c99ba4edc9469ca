//! The probes that tell which methods and checks have run. The checks of one line and block share one.

use nullrtc_ir::{InjectionPoint, Observation, Observing};

use super::sites::Sites;

/// They are numbered from `first`.
pub(super) fn probes(sites: &Sites, index: usize, first: u32) -> Vec<Observation> {
    let (flow, method) = (sites.unit.flow, &sites.unit.flow.methods[index]);
    let mut starts = Vec::from_iter(flow.blocks[method.blocks].iter().filter_map(|block| block.start));
    starts.sort_unstable();
    let mut points = sites.checked_points(index).to_vec();
    points.sort_unstable_by_key(|&at| order(at));
    points.insert(0, InjectionPoint::Entry);
    points.dedup_by_key(|at| {
        let offset = at.offset().unwrap_or(0);
        (starts.partition_point(|&start| start <= offset), flow.line(method, offset))
    });
    Vec::from_iter(
        points.into_iter().zip(first..).map(|(at, probe)| Observation { at, does: Observing::Reach { probe } }),
    )
}

/// The probe of a check at `at`. A method's probes are the first of its `observations`.
pub(crate) fn probe_for(observations: &[Observation], at: InjectionPoint) -> Option<u32> {
    let is_ahead = |it: &Observation| matches!(it.does, Observing::Reach { .. }) && order(it.at) <= order(at);
    match observations[..observations.partition_point(is_ahead)].last()?.does {
        Observing::Reach { probe } => Some(probe),
        _ => None,
    }
}

fn order(at: InjectionPoint) -> (Option<u16>, bool) {
    (at.offset(), matches!(at, InjectionPoint::After(_)))
}
