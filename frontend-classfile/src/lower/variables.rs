//! What the debug tables and the type annotations of a method say of its variables and casts.
//!
//! A variable is a slot and a live range, never a slot alone: compilers give a dead variable's slot to the next one.

use std::ops::Range;

use nullrtc_ir::{AnnotationForm, ClassFlow, Local, LocalId, TypeAnnotation, TypeUse};

use crate::declare::{annotations, types};
use crate::error::Result;
use crate::format::{AnnotationTarget, AttributeName, ClassFile, Code, Member};

/// Reused from method to method, for its buffers.
#[derive(Default)]
pub(super) struct Variables {
    /// Sorted by slot and start.
    ranges: Vec<LiveRange>,
    /// The offset of each annotated cast and its index in the flow, sorted.
    pub(super) casts: Vec<(usize, u32)>,
}

#[derive(Default)]
struct LiveRange {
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

impl LiveRange {
    fn new(start: u16, length: u16, slot: u16) -> Self {
        Self { slot, live: start.into()..u32::from(start) + u32::from(length), ..Self::default() }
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

    pub(super) fn read(&mut self, class: &ClassFile, code: &Code, flow: &mut ClassFlow) -> Result<()> {
        for mut table in code.attributes.named(AttributeName::LocalVariableTable) {
            let range = |[start, length, name, descriptor, slot]: [u16; 5]| LiveRange {
                name,
                descriptor,
                ..LiveRange::new(start, length, slot)
            };
            self.ranges.extend(table.rows()?.map(range));
        }
        self.ranges.sort_unstable_by_key(|range| (range.key(), range.live.end));
        for mut table in code.attributes.named(AttributeName::LocalVariableTypeTable) {
            for [start, _, _, signature, slot] in table.rows()? {
                if let Some(range) = self.live_at(slot, start.into()) {
                    range.signature = signature;
                }
            }
        }
        if annotations::has_type_annotations(code.attributes) {
            self.read_annotations(class, code, flow)?;
        }
        Ok(())
    }

    fn read_annotations(&mut self, class: &ClassFile, code: &Code, flow: &mut ClassFlow) -> Result<()> {
        let mut on_locals = Vec::new();
        for on_type in annotations::on_types(class, code.attributes) {
            match on_type.target {
                AnnotationTarget::Local(mut table) => {
                    let annotation = on_type.into_annotation();
                    on_locals.extend(
                        table
                            .rows()?
                            .map(|[start, length, slot]| (LiveRange::new(start, length, slot), annotation.clone())),
                    );
                }
                AnnotationTarget::Cast { offset } => {
                    self.casts.push((offset.into(), flow.casts.len() as u32));
                    flow.casts.push(undescribed(vec![on_type.into_annotation()]));
                }
                _ => {}
            }
        }
        self.casts.sort_unstable();
        if self.ranges.is_empty() {
            self.ranges.extend(on_locals.iter().map(|(range, _)| LiveRange {
                slot: range.slot,
                live: range.live.clone(),
                ..LiveRange::default()
            }));
            self.ranges.sort_unstable_by_key(LiveRange::key);
            self.ranges.dedup_by_key(|range| range.key());
        }
        for (annotated, annotation) in on_locals {
            if let Some(range) = self.live_at(annotated.slot, annotated.live.start) {
                range.annotations.push(annotation);
            }
        }
        Ok(())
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
                types::refine(&mut ty, Some(signature));
            }
            let parameter = parameter_slots.iter().position(|&taken| taken == slot).filter(|_| range.live.start == 0);
            let local = Local {
                name: text(range.name),
                slot,
                live: range.live.clone(),
                parameter: parameter.map(|index| index as u8),
                ty,
            };
            range.local = Some(flow.locals.push(local));
        }
        range.local
    }

    fn live_at(&mut self, slot: u16, offset: u32) -> Option<&mut LiveRange> {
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
    let declared = class.attributes_of(method).find(AttributeName::MethodParameters).map(|table| table.rest());
    if let Some((_, rows)) = declared.and_then(<[u8]>::split_first).filter(|it| usize::from(*it.0) == slots.len()) {
        for (name, &[high, low, _, _]) in names.iter_mut().zip(rows.as_chunks().0) {
            *name = class.utf8(u16::from_be_bytes([high, low])).unwrap_or_default();
        }
    }
    for mut table in code.attributes.named(AttributeName::LocalVariableTable) {
        for row in table.rows()? {
            if let [0, 1..=u16::MAX, name, _, slot] = row
                && let Ok(index) = slots.binary_search(&slot)
            {
                names[index] = class.utf8(name).unwrap_or_default();
            }
        }
    }
    Ok(())
}

/// A type known only by its annotations: an array at least as deep as they reach.
fn undescribed(annotations: Vec<TypeAnnotation>) -> TypeUse {
    let depth = |annotation: &TypeAnnotation| match annotation.form {
        AnnotationForm::Type { depth } => depth,
        AnnotationForm::Declaration | AnnotationForm::Qualifier => 0,
    };
    TypeUse {
        dimensions: annotations.iter().map(depth).max().unwrap_or(0),
        annotations: annotations.into(),
        ..TypeUse::default()
    }
}
