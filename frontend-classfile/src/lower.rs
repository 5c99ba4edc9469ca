//! Lowers code into events over values in SSA form.
//!
//! Each block is run once, in reverse postorder, on a frame of symbolic values. No stack map is read, so old class
//! files need no other path.

mod blocks;
mod calls;
mod frame;
mod instructions;
mod junctions;
mod members;
mod method;
mod operations;
mod outline;
mod variables;

use std::cell::Cell;

use nullrtc_classfile::{ClassError, ClassFile, Result};
use nullrtc_ir::{Access, ClassDecl, ClassFlow, Demand, Id, Table, Value};

use self::frame::Frame;
use self::method::{Lowering, Scratch};
use crate::declare::original_methods;
use crate::idioms::Bootstraps;

/// The first version in which an interface can have private methods.
const JAVA_8: u16 = 52;

thread_local! {
    /// Kept from class to class, so that it stays in the cache. No result depends on what it holds.
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// The flow of the methods in `demand`. `decl` is what [`declare`](crate::declare) gave for `class`.
pub fn lower<'a>(class: &'a ClassFile<'a>, decl: &ClassDecl, demand: &Demand) -> Result<ClassFlow<'a>> {
    // The first method of an interface would change its default serialVersionUID.
    let has_methods = decl.methods.rows().iter().any(|method| method.name != "<clinit>");
    let expected = if demand.methods.is_empty() { 0 } else { class.bytes().len() / 32 };
    let mut flow = ClassFlow {
        methods: Vec::with_capacity(demand.methods.len()),
        events: Table::with_capacity(expected),
        values: Table::with_capacity(expected),
        blocks: Table::with_capacity(expected / 2),
        edges: Table::with_capacity(expected / 2),
        steps: Vec::with_capacity(expected * 2),
        lines: Vec::with_capacity(expected / 2),
        members: Table::with_capacity(expected / 4),
        merges: Vec::with_capacity(expected / 8),
        locals: Table::with_capacity(expected / 16),
        parameter_names: Vec::with_capacity(2 * demand.methods.len()),
        constant_room: usize::from(u16::MAX - class.constant_count()),
        can_host_helpers: !class.access().any(Access::INTERFACE) || (class.major_version() >= JAVA_8 && has_methods),
        ..ClassFlow::default()
    };
    flow.values.push(Value::Unknown);
    if demand.methods.is_empty() {
        return Ok(flow);
    }

    let members = original_methods(class);
    let (bootstraps, frame) = (Bootstraps::read(class)?, Frame { slots: Vec::with_capacity(64), locals: 0 });
    let mut lowering = Lowering {
        class,
        decl,
        demand,
        bootstraps,
        flow,
        frame,
        current: Default::default(),
        instructions: Vec::new(),
        scratch: SCRATCH.take(),
    };
    lowering.scratch.members.start(class);
    for &id in &demand.methods {
        let (Some(member), Some(method)) = (members.get(id.index()), decl.methods.rows().get(id.index())) else {
            continue;
        };
        let located = |error: ClassError| error.in_method(&method.name, &method.descriptor);
        lowering.lower_method(id, member).map_err(located)?;
    }
    if !lowering.scratch.junctions.is_oversized() {
        SCRATCH.set(lowering.scratch);
    }
    debug_assert_eq!(nullrtc_ir::verify_flow(&lowering.flow), [""; 0], "in {}", decl.name);
    Ok(lowering.flow)
}
