//! The definition of a valid flow. The passes rely on all of this:
//!
//! - A method's events, edges and merges refer only to its own values and blocks.
//! - Each event is exactly one step, and its kind, injection point and target fit together.
//! - A value that an event yields is that event's value, and an alias names an earlier value and its root.
//! - Merges are sorted by edge, and only fill merged values.

use crate::{ClassFlow, EdgeKind, MethodFlow, Place, Step, TargetRef, Value, ValueId};

/// Every fault found, each naming the event, value or edge at fault.
pub fn verify_flow(flow: &ClassFlow) -> Vec<String> {
    let mut faults = Vec::new();
    for method in &flow.methods {
        verify_method(flow, method, &mut |holds, fault| {
            if !holds {
                faults.push(format!("{}: {}", method.method, fault()));
            }
        });
    }
    faults
}

type Require<'a> = dyn FnMut(bool, &dyn Fn() -> String) + 'a;

fn verify_method(flow: &ClassFlow, method: &MethodFlow, require: &mut Require) {
    let owns = |value| value == ValueId::UNTRACKED || method.values.contains(value);
    let mut stepped = Vec::new();
    for block in &flow.blocks[method.blocks] {
        for step in &flow.steps[block.steps.clone()] {
            match *step {
                Step::Event(event) => stepped.push(event),
                Step::Survives(value, _) | Step::Needs(value, _) => {
                    require(owns(value), &|| format!("a step uses foreign {value}"))
                }
            }
        }
        for id in block.edges.iter() {
            let edge = flow.edges[id];
            let tests_own_value = !matches!(edge.kind, EdgeKind::IfObject(value) if !owns(value));
            require(method.blocks.contains(edge.to) && tests_own_value, &|| format!("{id} leaves the method"));
        }
    }
    require(stepped.into_iter().eq(method.events.iter()), &|| "the steps are not the events, in order".into());
    for id in method.events.iter() {
        let event = &flow.events[id];
        require(owns(event.value) && owns(event.receiver), &|| format!("{id} uses a foreign value"));
        let is_reference = matches!(event.target, TargetRef::ReferenceResult(_));
        require(is_reference || event.kind.place() == Place::of(event.at, &event.target), &|| {
            format!("{id} is no valid {}", event.kind)
        });
    }
    for id in method.values.iter() {
        let sound = match flow.values[id] {
            Value::Event(event) => method.events.contains(event) && flow.events[event].value == id,
            Value::Stored { of, root, .. } | Value::Cast { of, root, .. } => {
                of < id && owns(of) && root == flow.root(of)
            }
            _ => true,
        };
        require(sound, &|| format!("{id} has a wrong origin"));
    }
    let merges = &flow.merges[method.merges.clone()];
    require(merges.is_sorted_by_key(|merge| merge.edge), &|| "the merges are not sorted".into());
    for merge in merges {
        let sound = owns(merge.value) && owns(merge.into) && flow.values[merge.into] == Value::Merged;
        require(sound, &|| format!("{} merges wrongly into {}", merge.edge, merge.into));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Block, EventId, FlowEvent, FlowKind, Id, InjectionPoint, ValueKind};

    fn flow_with(at: InjectionPoint) -> ClassFlow<'static> {
        let mut flow = ClassFlow::default();
        let value = flow.values.push(Value::Unknown);
        let (kind, target) = (FlowKind::MethodReturn, TargetRef::Return);
        let event =
            flow.events.push(FlowEvent { kind, at, target, value, value_kind: ValueKind::Reference, receiver: value });
        flow.steps.push(Step::Event(event));
        let block = flow.blocks.push(Block { steps: 0..1, ..Block::default() });
        let (events, blocks) = (flow.events.since(EventId::new(0)), flow.blocks.since(block));
        flow.methods.push(MethodFlow { events, blocks, ..MethodFlow::default() });
        flow
    }

    #[test]
    fn names_the_event_at_fault() {
        assert_eq!(verify_flow(&flow_with(InjectionPoint::Before(1))), [""; 0]);
        assert_eq!(verify_flow(&flow_with(InjectionPoint::Entry)), ["m0: e0 is no valid method-return"]);
    }
}
