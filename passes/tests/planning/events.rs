//! Stands in for the frontend: makes the events of straight-line code.

use nullrtc_ir::InjectionPoint::{After, Before, Entry};
use nullrtc_ir::{
    Block, ClassFlow, Delegation, Demand, FlowEvent, FlowKind, Id, InjectionPoint, MemberId, MemberRef, MethodFlow,
    Parameter, Proof, Step, TargetRef, Use, Value, ValueId, ValueKind, verify_flow,
};

use crate::builder::{Class, STRING};

/// An instruction of a machine that holds one value. Its offset is its place in the body.
#[derive(Clone, Copy)]
pub(crate) enum Op {
    Load(usize),
    Make(Value),
    /// A class, a method and its descriptor.
    Call(&'static str, &'static str, &'static str),
    Read(&'static str, &'static str),
    Write(&'static str, &'static str),
    /// Takes an element of the value.
    Element,
    /// Stores the value in the array that is this parameter.
    StoreIn(usize),
    Test,
    Discard,
    Dereference,
    Return,
}

pub(crate) const NULL: Op = Op::Make(Value::Null);
pub(crate) const UNKNOWN: Op = Op::Make(Value::Unknown);
pub(crate) const NEW: Op = Op::Make(Value::Object(Proof::Allocation));

const NONE: ValueId = ValueId::UNTRACKED;

pub(crate) fn lower(class: &Class, demand: &Demand) -> ClassFlow<'static> {
    let mut flow = ClassFlow { constant_room: 60_000, can_host_helpers: true, ..ClassFlow::default() };
    flow.values.push(Value::Unknown);
    for &id in &demand.methods {
        let (events, values, steps) = (flow.events.next_id(), flow.values.next_id(), flow.steps.len());
        let (method, body) = (&class.decl.methods[id], &class.bodies[id.index()]);
        let is_constructor = method.name == "<init>";
        let parameters = enter(&mut flow, &method.parameters, is_constructor, demand);
        body.iter().zip(0..).fold(NONE, |value, (&op, offset)| run(&mut flow, op, offset, value, &parameters));
        if is_constructor && demand.receivers {
            emit(&mut flow, (FlowKind::ConstructorCommit, Before(body.len() as u16), TargetRef::Receiver), NONE, NONE);
        }
        let block = flow.blocks.push(Block { steps: steps..flow.steps.len(), ..Block::default() });
        flow.methods.push(MethodFlow {
            method: id,
            events: flow.events.since(events),
            values: flow.values.since(values),
            blocks: flow.blocks.since(block),
            byte_room: 8000,
            delegation: if is_constructor { Delegation::Super } else { Delegation::None },
            ..MethodFlow::default()
        });
    }
    assert_eq!(verify_flow(&flow), [""; 0]);
    flow
}

fn enter(flow: &mut ClassFlow, parameters: &[Parameter], is_constructor: bool, demand: &Demand) -> Vec<ValueId> {
    if demand.receivers {
        let kind = if is_constructor { FlowKind::ConstructorEnter } else { FlowKind::BoundaryReceiverUse };
        emit(flow, (kind, Entry, TargetRef::Receiver), NONE, NONE);
    }
    let mut values = Vec::new();
    for (parameter, index) in parameters.iter().zip(0..) {
        let event = flow.events.next_id();
        values.push(yielded(flow, (FlowKind::MethodParameter, Entry, TargetRef::Parameter(index)), NONE));
        flow.events[event].value_kind = parameter.ty.value_kind(0).expect("a reference or an int");
    }
    values
}

fn run(flow: &mut ClassFlow, op: Op, offset: u16, value: ValueId, parameters: &[ValueId]) -> ValueId {
    let (before, after) = (Before(offset), After(offset));
    let mut member = |class, name, descriptor| flow.members.push(MemberRef { class, name, descriptor });
    match op {
        Op::Load(index) => return parameters[index],
        Op::Make(made) => return flow.values.push(made),
        Op::Call(class, name, descriptor) => {
            let target = TargetRef::ResultOf(member(class, name, descriptor));
            return yielded(flow, (FlowKind::BoundaryCallReturn, after, target), NONE);
        }
        Op::Read(class, name) => {
            let target = TargetRef::Field(member(class, name, STRING));
            return yielded(flow, (FlowKind::FieldRead, after, target), NONE);
        }
        Op::Element => return yielded(flow, (FlowKind::ArrayLoad, after, TargetRef::ArrayComponent), value),
        Op::Write(class, name) => {
            let target = TargetRef::Field(member(class, name, STRING));
            emit(flow, (FlowKind::FieldWrite, before, target), value, NONE);
        }
        Op::StoreIn(index) => {
            emit(flow, (FlowKind::ArrayStore, before, TargetRef::ArrayComponent), value, parameters[index]);
        }
        Op::Return => emit(flow, (FlowKind::MethodReturn, before, TargetRef::Return), value, NONE),
        Op::Test => flow.uses.push((value, Use::NullTest)),
        Op::Discard => flow.uses.push((value, Use::Dropped)),
        Op::Dereference => flow.steps.push(Step::Survives(value, Proof::Dereference)),
    }
    value
}

type Crossing = (FlowKind, InjectionPoint, TargetRef<MemberId>);

fn yielded(flow: &mut ClassFlow, crossing: Crossing, array: ValueId) -> ValueId {
    let value = flow.values.push(Value::Event(flow.events.next_id()));
    emit(flow, crossing, value, array);
    value
}

fn emit(flow: &mut ClassFlow, (kind, at, target): Crossing, value: ValueId, array: ValueId) {
    let event =
        flow.events.push(FlowEvent { kind, at, target, value, value_kind: ValueKind::Reference, receiver: array });
    flow.steps.push(Step::Event(event));
}
