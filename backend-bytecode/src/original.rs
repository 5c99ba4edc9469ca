//! A method as the compiler wrote it.

use std::cell::OnceCell;

use nullrtc_classfile::frames::*;
use nullrtc_classfile::{Code, LiveRange, MethodDescriptor, ThisSlot, slot_count};
use nullrtc_ir::Holder;

use crate::code::FrameType;
use crate::emitter::Emitter;
use crate::error::{Result, misfit};

pub(crate) struct Method<'m, 'code, 'plan> {
    pub(crate) code: &'m Code<'code>,
    pub(crate) holder: Holder<'plan>,
    pub(crate) descriptor: MethodDescriptor<'plan>,
    pub(crate) is_static: bool,
    pub(crate) is_constructor: bool,
    /// Worked out for the first commit.
    pub(crate) this_slot: Option<ThisSlot>,
    /// Sorted by slot and start.
    pub(crate) locals: OnceCell<Vec<LiveRange>>,
}

impl Method<'_, '_, '_> {
    /// The slot of a parameter.
    pub(crate) fn reference_parameter(&self, index: u8) -> Result<u16> {
        match self.descriptor.parameters.split_at_checked(index.into()) {
            Some((earlier, [ty, ..])) if ty.starts_with(['L', '[']) => {
                Ok(u16::from(!self.is_static) + earlier.iter().map(|ty| slot_count(ty)).sum::<u16>())
            }
            _ => Err(misfit!("parameter {index}, counted from 0, is no reference")),
        }
    }

    /// The types of the receiver and the parameters (JVMS 4.10.1.6).
    pub(crate) fn first_frame(&self, emitter: &mut Emitter) -> Result<Vec<FrameType>> {
        let receiver = match self.is_constructor {
            true => (UNINITIALIZED_THIS_TYPE, 0),
            false => (OBJECT_TYPE, emitter.class.this_class()),
        };
        let parameters = self.descriptor.parameters.iter().map(|&ty| {
            Ok(match ty.as_bytes() {
                b"F" => (FLOAT_TYPE, 0),
                b"D" => (DOUBLE_TYPE, 0),
                b"J" => (LONG_TYPE, 0),
                [b'L', .., b';'] => (OBJECT_TYPE, emitter.pool.class(&ty[1..ty.len() - 1])?),
                [b'[', ..] => (OBJECT_TYPE, emitter.pool.class(ty)?),
                _ => (INTEGER_TYPE, 0),
            })
        });
        (!self.is_static).then_some(Ok(receiver)).into_iter().chain(parameters).collect()
    }
}
