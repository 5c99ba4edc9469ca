//! What the debug tables and the type annotations of a method say of its variables and casts.
//!
//! A variable is a slot and a live range, never a slot alone: compilers give a dead variable's slot to the next one.

use std::ops::Range;

use nullrtc_classfile::opcode::{ASTORE, CHECKCAST, DUP, IF_ACMPEQ, IF_ACMPNE};
use nullrtc_classfile::{
    AnnotationTarget, AttributeName, ClassFile, Code, Instruction, LiveRange, Member, Result, standard,
};
use nullrtc_ir::{AnnotationForm, ClassFlow, Local, LocalId, TypeAnnotation, TypeUse};

use crate::declare::{annotations, types};

/// Reused from method to method, for its buffers.
#[derive(Default)]
pub(super) struct Variables {
    /// Sorted by slot and start.
    ranges: Vec<Variable>,
    /// The offset of each annotated cast and its index in the flow, sorted.
    pub(super) casts: Vec<(usize, u32)>,
}

#[derive(Default)]
struct Variable {
    slot: u16,
    live: Range<u32>,
    /// Pool indices, or 0.
    name: u16,
    descriptor: u16,
    signature: u16,
    annotations: Vec<TypeAnnotation>,
    /// Made at the first store.
    local: Option<LocalId>,
}

impl Variable {
    fn new(LiveRange { slot, offsets }: LiveRange) -> Self {
        Self { slot, live: offsets, ..Self::default() }
    }

    fn key(&self) -> (u16, u32) {
        (self.slot, self.live.start)
    }
}

impl Variables {
    pub(super) fn clear(&mut self) {
        self.ranges.clear();
        self.casts.clear();
    }

    pub(super) fn read(&mut self, code: &Code, instructions: &[Instruction], flow: &mut ClassFlow) -> Result<()> {
        code.visit_variables(AttributeName::LocalVariableTable, |row| {
            self.ranges.push(Variable { name: row.name, descriptor: row.ty, ..Variable::new(row.range) });
        })?;
        self.ranges.sort_unstable_by_key(|range| (range.key(), range.live.end));
        code.visit_variables(AttributeName::LocalVariableTypeTable, |row| {
            if let Some(range) = self.live_at(row.range.slot, row.range.offsets.start) {
                range.signature = row.ty;
            }
        })?;
        self.read_annotations(code, instructions, flow);
        Ok(())
    }

    fn read_annotations(&mut self, code: &Code, instructions: &[Instruction], flow: &mut ClassFlow) {
        let mut on_locals = Vec::new();
        for on_type in code.attributes.type_annotations() {
            match on_type.target.clone() {
                AnnotationTarget::Local(ranges) => {
                    let annotation = annotations::in_code(on_type);
                    on_locals.extend(ranges.into_iter().map(|range| (Variable::new(range), annotation.clone())));
                }
                AnnotationTarget::Cast { offset } => {
                    self.casts.push((offset.into(), flow.casts.len() as u32));
                    flow.casts.push(undescribed(vec![annotations::in_code(on_type)]));
                }
                _ => {}
            }
        }
        for (variable, annotation) in &on_locals {
            if let Some(cast) = cast_of_pattern(instructions, variable) {
                self.casts.push((cast, flow.casts.len() as u32));
                flow.casts.push(undescribed(vec![annotation.clone()]));
            }
        }
        self.casts.sort_unstable();
        if self.ranges.is_empty() {
            self.ranges.extend(on_locals.iter().map(|(range, _)| Variable {
                slot: range.slot,
                live: range.live.clone(),
                ..Variable::default()
            }));
            self.ranges.sort_unstable_by_key(Variable::key);
            self.ranges.dedup_by_key(|range| range.key());
        }
        for (annotated, annotation) in on_locals {
            if let Some(range) = self.live_at(annotated.slot, annotated.live.start) {
                range.annotations.push(annotation);
            }
        }
    }

    /// The variable that a store to `slot` writes: the one that is live at `next`, just after the store.
    ///
    /// A damaged name or type counts as absent: not every command reads them, and all must refuse the same classes.
    pub(super) fn written<'a>(
        &mut self,
        class: &'a ClassFile,
        (slot, next): (u16, usize),
        parameter_slots: &[u16],
        flow: &mut ClassFlow<'a>,
    ) -> Option<LocalId> {
        let range = self.live_at(slot, next as u32)?;
        if range.local.is_none() {
            let text = |index: u16| (index != 0).then(|| class.utf8(index).ok()).flatten();
            let mut ty = undescribed(std::mem::take(&mut range.annotations));
            if let Some(descriptor) = text(range.descriptor) {
                ty = TypeUse { annotations: ty.annotations, ..types::erased(descriptor, "") };
            }
            if let Some(signature) = text(range.signature) {
                types::refine(&mut ty, TypeUse::parse(signature));
            }
            let parameter = parameter_slots.iter().position(|&taken| taken == slot).filter(|_| range.live.start == 0);
            let local = Local {
                name: text(range.name),
                descriptor: text(range.descriptor),
                slot,
                live: range.live.clone(),
                parameter: parameter.map(|index| index as u8),
                ty,
            };
            range.local = Some(flow.locals.push(local));
        }
        range.local
    }

    fn live_at(&mut self, slot: u16, offset: u32) -> Option<&mut Variable> {
        let after = self.ranges.partition_point(|range| range.key() <= (slot, offset));
        self.ranges[..after].last_mut().filter(|range| range.slot == slot && range.live.contains(&offset))
    }
}

/// Appends the name of the parameter in each of `slots`, or an empty one. The variable table has the last word.
pub(super) fn name_parameters<'a>(
    class: &'a ClassFile,
    method: &Member,
    code: &Code,
    slots: &[u16],
    names: &mut Vec<&'a str>,
) -> Result<()> {
    let first = names.len();
    names.resize(first + slots.len(), "");
    let names = &mut names[first..];
    if let Some(table) = class.attributes_of(method).read::<standard::MethodParameters>()?
        && table.parameters().iter().count() == slots.len()
    {
        for (name, declared) in names.iter_mut().zip(table.parameters()) {
            *name = declared.ok().and_then(|it| class.utf8(it.name()?).ok()).unwrap_or_default();
        }
    }
    code.visit_variables(AttributeName::LocalVariableTable, |row| {
        if let (0, 1.., Ok(index)) =
            (row.range.offsets.start, row.range.offsets.end, slots.binary_search(&row.range.slot))
        {
            names[index] = class.utf8(row.name).unwrap_or_default();
        }
    })
}

/// For `o instanceof String[] a`, ecj stores `a` and then compares it, before the variable's range starts. So the cast
/// ahead of that store takes the variable's annotations.
fn cast_of_pattern(instructions: &[Instruction], variable: &Variable) -> Option<usize> {
    let before = &instructions[..instructions.partition_point(|it| it.offset < variable.live.start as usize)];
    let [cast, copy, store, _, _, comparison] = before.last_chunk()?;
    let is_pattern =
        [cast.opcode, copy.opcode] == [CHECKCAST, DUP] && matches!(comparison.opcode, IF_ACMPEQ | IF_ACMPNE);
    (is_pattern && store.variable() == Some((ASTORE, variable.slot))).then_some(cast.offset)
}

/// A type known only by its annotations: an array at least as deep as they reach.
fn undescribed(annotations: Vec<TypeAnnotation>) -> TypeUse {
    let depth = |annotation: &TypeAnnotation| match annotation.form {
        AnnotationForm::Type { depth } => depth,
        AnnotationForm::Declaration | AnnotationForm::Qualifier | AnnotationForm::InArgument => 0,
    };
    TypeUse {
        dimensions: annotations.iter().map(depth).max().unwrap_or(0),
        annotations: annotations.into(),
        ..TypeUse::default()
    }
}
