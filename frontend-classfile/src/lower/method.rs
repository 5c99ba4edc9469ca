//! Walks the blocks of one method.

use nullrtc_classfile::{
    AttributeName, ClassError, ClassFile, Code, Instruction, Member, MethodDescriptor, Result, ThisSlot,
};
use nullrtc_ir::{
    Access, Block, ClassDecl, ClassFlow, Delegation, Demand, EdgeId, EdgeKind, FlowEvent, FlowKind, Id, InjectionPoint,
    MemberId, MethodDecl, MethodFlow, MethodId, Proof, Step, TargetRef, Value, ValueId, ValueKind,
};

use super::blocks::Blocks;
use super::frame::{Frame, Slot};
use super::junctions::{Junctions, SavedFrame};
use super::members::Members;
use super::outline::Outline;
use super::variables::{Variables, name_parameters};
use crate::idioms::Bootstraps;

pub(super) struct Lowering<'a, 'd> {
    pub(super) class: &'a ClassFile<'a>,
    pub(super) decl: &'d ClassDecl,
    pub(super) demand: &'d Demand,
    pub(super) bootstraps: Bootstraps,
    pub(super) flow: ClassFlow<'a>,
    pub(super) frame: Frame,
    pub(super) current: Current,
    /// Those of the method being lowered.
    pub(super) instructions: Vec<Instruction<'a>>,
    pub(super) scratch: Scratch,
}

/// Buffers that are refilled for each class or method.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) members: Members,
    pub(super) outline: Outline,
    pub(super) blocks: Blocks,
    pub(super) variables: Variables,
    pub(super) parameter_slots: Vec<u16>,
    pub(super) junctions: Junctions,
}

/// What is known of the method being lowered.
#[derive(Default)]
pub(super) struct Current {
    pub(super) result: Option<ValueKind>,
    pub(super) is_constructor: bool,
    pub(super) delegation: Delegation,
    /// The offset of the latest call of `super(...)`, and how many there are.
    pub(super) super_calls: (u16, usize),
    pub(super) has_uninitialized_local: bool,
    /// The latest value to go through `Objects.requireNonNull`.
    pub(super) last_required: Option<ValueId>,
    pub(super) exit: Exit,
    /// Where the block that was run last ends.
    pub(super) end: InjectionPoint,
    /// The instruction that is being run.
    pub(super) offset: u16,
    pub(super) opcode: u8,
    /// Of the instruction before the one that is being run.
    pub(super) previous_opcode: u8,
    pub(super) next_opcode: u8,
    /// The place in the flow of the block that comes first in order.
    pub(super) first_block: usize,
}

/// How the last instruction of a block tells its two successors apart.
#[derive(Clone, Copy, Default)]
pub(super) enum Exit {
    #[default]
    Plain,
    /// Goes to `offset` only if `value` is an object.
    Test { value: ValueId, offset: usize },
    /// A `jsr` to `offset`.
    Subroutine { offset: usize },
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn lower_method(&mut self, id: MethodId, member: &'a Member) -> Result<()> {
        let Some(code) = self.class.code(member) else { return Ok(()) };
        let method = &self.decl.methods[id];
        let flow = &self.flow;
        let (events, values, blocks) = (flow.events.next_id(), flow.values.next_id(), flow.blocks.next_id());
        let (merges, lines, names) = (flow.merges.len(), flow.lines.len(), flow.parameter_names.len());
        let calls = flow.calls.len();
        self.current = Current {
            result: method.result.value_kind(0),
            is_constructor: method.name == "<init>",
            first_block: blocks.index() + 1,
            ..Current::default()
        };

        let (steps, edges, functions) = (self.flow.steps.len(), self.flow.edges.next_id(), self.flow.functions.len());
        self.enter(method);
        let Scratch { outline, blocks: raw_blocks, variables, parameter_slots, junctions, .. } = &mut self.scratch;
        code.read_instructions(&mut self.instructions)?;
        outline.scan(&code, &self.instructions, self.frame.slots.len())?;
        let followable = raw_blocks.split(&code, outline);
        variables.clear();
        if self.demand.bare_locals || method.has_annotated_code || outline.touches_elements {
            variables.read(&code, &self.instructions, &mut self.flow)?;
        }
        name_parameters(self.class, member, &code, parameter_slots, &mut self.flow.parameter_names)?;
        self.frame.locals = outline.stores.len();
        self.frame.slots.resize(self.frame.locals, Slot::OTHER);
        junctions.start(raw_blocks.all.len());
        if followable {
            let frame = junctions.save(self.frame.slots.iter().copied());
            self.add_edge(0, EdgeKind::Plain, frame)?;
        }
        self.close_block(None, steps, edges);
        for rank in 0..self.scratch.blocks.order.len() {
            self.lower_block(&code, self.scratch.blocks.order[rank])?;
        }
        let has_catch_all = code.handlers().any(|handler| handler.catches == 0);
        // The wrapper that checks a method reference takes the reference's line.
        let makes_functions = self.flow.functions.len() > functions;
        self.read_lines(&code, self.demand.all_lines || has_catch_all || makes_functions)?;

        let flow = &mut self.flow;
        flow.merges[merges..].sort_unstable_by_key(|it| (it.edge, it.into));
        let loses_this = self.current.is_constructor && self.demand.receivers && {
            let this_slot = ThisSlot::of(self.class, &code, &MethodDescriptor::parse(&method.descriptor)?);
            let own_events = flow.events[flow.events.since(events)].iter();
            let ends = own_events.filter(|event| event.kind == FlowKind::ConstructorCommit);
            !followable || ends.filter_map(|end| end.at.offset()).any(|end| !this_slot.holds_this_at(end.into()))
        };
        flow.methods.push(MethodFlow {
            method: id,
            events: flow.events.since(events),
            values: flow.values.since(values),
            blocks: flow.blocks.since(blocks),
            merges: merges..flow.merges.len(),
            calls: calls..flow.calls.len(),
            lines: lines..flow.lines.len(),
            parameter_names: names..flow.parameter_names.len(),
            byte_room: self.scratch.outline.byte_room,
            locals: code.max_locals.into(),
            loadable_room: self.scratch.outline.loadable_room,
            super_call: match (self.current.super_calls, self.scratch.outline.stores.first()) {
                ((offset, 1), Some(0)) => Some(offset),
                _ => None,
            },
            has_catch_all,
            delegation: if loses_this { Delegation::Unclear } else { self.current.delegation },
            entry_only: !followable,
        });
        Ok(())
    }

    /// Fills the frame with the receiver and the parameters.
    fn enter(&mut self, method: &MethodDecl) {
        self.frame.slots.clear();
        self.scratch.parameter_slots.clear();
        if !method.access.any(Access::STATIC) {
            let (kind, slot) = match self.current.is_constructor {
                true => (FlowKind::ConstructorEnter, Slot::UNINITIALIZED_THIS),
                false => (FlowKind::BoundaryReceiverUse, self.make(Value::Object(Proof::This))),
            };
            self.frame.push(slot);
            if self.demand.receivers {
                self.emit(kind, InjectionPoint::Entry, TargetRef::Receiver, slot.value(), ValueId::UNTRACKED);
            }
        }
        for (index, parameter) in method.parameters.iter().enumerate() {
            self.scratch.parameter_slots.push(self.frame.slots.len() as u16);
            let (kind, target) = (parameter.ty.value_kind(0), TargetRef::Parameter(index as u8));
            if kind == Some(ValueKind::Reference) {
                self.push_event(FlowKind::MethodParameter, InjectionPoint::Entry, target, ValueId::UNTRACKED);
            } else {
                self.emit_integer(FlowKind::MethodParameter, InjectionPoint::Entry, target, kind);
                self.frame.push_other(parameter.slots);
            }
        }
    }

    /// A damaged table is an error even if its lines are not `wanted`, so that all commands refuse the same classes.
    fn read_lines(&mut self, code: &Code, wanted: bool) -> Result<()> {
        let first = self.flow.lines.len();
        for mut table in code.attributes.named(AttributeName::LineNumberTable) {
            let rows = table.contents.rows()?;
            if wanted {
                self.flow.lines.extend(rows.map(|[start, line]| (start, line)));
            }
        }
        self.flow.lines[first..].sort_unstable();
        Ok(())
    }

    fn lower_block(&mut self, code: &Code, index: u16) -> Result<()> {
        let (steps, edges) = (self.flow.steps.len(), self.flow.edges.next_id());
        let block = self.scratch.blocks.all[usize::from(index)];
        self.join(index)?;
        if !block.handlers().is_empty() {
            let caught = self.make(Value::Object(Proof::CaughtException));
            let frame =
                self.scratch.junctions.save(self.frame.slots[..self.frame.locals].iter().copied().chain([caught]));
            for handler in block.handlers() {
                self.add_edge(self.scratch.blocks.successors[handler], EdgeKind::Exception, frame)?;
            }
        }

        let exit = self.run(block.start.into()..block.end.into())?;
        if self.frame.slots.len() - self.frame.locals > usize::from(code.max_stack) {
            return Err(ClassError::damaged("the stack outgrows its declared size"));
        }
        if let ways @ 1.. = block.plain_successors().len() {
            let frame = self.scratch.junctions.save(self.frame.slots.iter().copied());
            for successor in block.plain_successors() {
                let to = self.scratch.blocks.successors[successor];
                let start = usize::from(self.scratch.blocks.all[usize::from(to)].start);
                let (kind, frame) = match exit {
                    Exit::Test { value, offset } if ways == 2 && offset == start => (EdgeKind::IfObject(value), frame),
                    Exit::Subroutine { offset } if offset != start => (EdgeKind::Plain, self.frame_after_subroutine()),
                    _ => (EdgeKind::Plain, frame),
                };
                self.add_edge(to, kind, frame)?;
            }
        }
        self.close_block(Some(block.start), steps, edges);
        Ok(())
    }

    /// The subroutine has taken its return address, and may have changed any local that is ever stored.
    fn frame_after_subroutine(&mut self) -> SavedFrame {
        let kept = self.frame.slots.iter().take(self.frame.slots.len().saturating_sub(1)).enumerate();
        let is_stored = |slot| self.scratch.outline.stores.get(slot).is_some_and(|&stores| stores > 0);
        self.scratch.junctions.save(kept.map(|(slot, &value)| if is_stored(slot) { Slot::OTHER } else { value }))
    }

    fn close_block(&mut self, start: Option<u16>, first_step: usize, first_edge: EdgeId) {
        self.flow.blocks.push(Block {
            steps: first_step..self.flow.steps.len(),
            edges: self.flow.edges.since(first_edge),
            start,
            end: self.current.end,
            throws: start.is_some() && self.current.previous_opcode == nullrtc_classfile::opcode::ATHROW,
        });
    }

    pub(super) fn make(&mut self, value: Value) -> Slot {
        Slot::reference(self.flow.values.push(value))
    }

    pub(super) fn emit(
        &mut self,
        kind: FlowKind,
        at: InjectionPoint,
        target: TargetRef<MemberId>,
        value: ValueId,
        receiver: ValueId,
    ) {
        let event =
            self.flow.events.push(FlowEvent { kind, at, target, value, value_kind: ValueKind::Reference, receiver });
        self.flow.steps.push(Step::Event(event));
    }

    /// Emits an event that yields a reference, and pushes that.
    pub(super) fn push_event(
        &mut self,
        kind: FlowKind,
        at: InjectionPoint,
        target: TargetRef<MemberId>,
        receiver: ValueId,
    ) -> ValueId {
        let slot = self.make(Value::Event(self.flow.events.next_id()));
        self.emit(kind, at, target, slot.value(), receiver);
        self.frame.push(slot);
        slot.value()
    }

    pub(super) fn emit_integer(
        &mut self,
        kind: FlowKind,
        at: InjectionPoint,
        target: TargetRef<MemberId>,
        of: Option<ValueKind>,
    ) {
        if self.demand.integers && of == Some(ValueKind::Integer) {
            let event = self.flow.events.next_id();
            self.emit(kind, at, target, ValueId::UNTRACKED, ValueId::UNTRACKED);
            self.flow.events[event].value_kind = ValueKind::Integer;
        }
    }
}
