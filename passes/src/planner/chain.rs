//! Tells how a type got from a declaration to the receiver of a flow, or where it broke off.

use nullrtc_ir::{FlowEvent, TargetRef, Value, dotted};

use super::analysis::Analysis;
use crate::checker::Position;
use crate::stages::requirement::Site;
use crate::stages::types::{Origin, Source};

const LONGEST_CHAIN: usize = 8;

/// `'items' (List<Item>) > the result of List.iterator (Iterator<E>)`. `None` if the flow needs no type.
pub(super) fn chain(analysis: &Analysis, site: Site, checker: usize) -> Option<String> {
    let Site::Event { method, event } = site else { return None };
    let (unit, origins) = (&analysis.unit, analysis.types.get(checker)?.get(&event)?);
    let (flow, method) = (unit.flow, method as usize);
    let declared = |position: Position| {
        analysis.messages().declared(&flow.methods[method], unit.policies[method].method, position).to_string()
    };
    let describe = |origin: &Origin| {
        let source = match &origin.source {
            Source::Declared(ty) => declared(ty.query.position),
            Source::This => "this".into(),
            Source::NewArray => "a new array".into(),
            Source::Null => "null".into(),
            Source::Unknown(_) => "no declaration".into(),
        };
        origin.broken.map_or(source.clone(), |why| format!("{source}, but {why}"))
    };
    let producer = |event: &&FlowEvent| {
        let mut value = flow.root(event.receiver);
        while let Value::Like { of, .. } = flow.values[value] {
            value = flow.root(of);
        }
        if let Value::Event(earlier) = flow.values[value] { Some(&flow.events[earlier]) } else { None }
    };
    let step = |event: &FlowEvent| match (event.target, unit.member(event)) {
        (TargetRef::Parameter(index), _) => declared(Position::Parameter(unit.policies[method].method, index)),
        (_, Some(Ok(member))) => declared(member),
        (target, _) => {
            target.map(|it| dotted(&format!("{}.{}", flow.members[it].class, flow.members[it].name))).to_string()
        }
    };
    let earlier = std::iter::successors(Some(&flow.events[event]), producer).skip(2).take(LONGEST_CHAIN);
    let mut steps = Vec::from_iter(
        [Vec::from_iter(origins.iter().map(describe)).join(" or ")].into_iter().chain(earlier.map(step)),
    );
    steps.reverse();
    Some(steps.join(" > "))
}
