//! Where each offset of the original code ends up.

use nullrtc_classfile::{ClassError, Instruction};

use crate::error::{Result, misfit};

/// The new offset for each byte of the original code, and for its end.
///
/// An instruction's label lies ahead of the code inserted before it, and behind the code inserted at entry or after its
/// predecessor. So a jump runs just the right checks, and each check has the handlers and the line of its instruction.
#[derive(Default)]
pub(super) struct Labels {
    all: Vec<u16>,
    /// The old and the new offset of each instruction that has code inserted before it, ascending.
    led: Vec<(usize, u16)>,
}

impl Labels {
    pub(super) fn get(&self, offset: usize) -> Result<u16> {
        let outside = || ClassError::damaged("a jump, a handler or a frame lies outside the code").into();
        self.all.get(offset).copied().ok_or_else(outside)
    }

    /// Where the instruction itself stands, behind any code that was inserted before it.
    pub(super) fn of_instruction(&self, offset: usize) -> Result<u16> {
        match self.led.binary_search_by_key(&offset, |&(old, _)| old) {
            Ok(found) => Ok(self.led[found].1),
            Err(_) => self.get(offset),
        }
    }

    /// For tables that the JVM does not hold to the code: an offset beyond its end stays beyond it.
    pub(super) fn get_leniently(&self, offset: usize) -> u16 {
        self.all.get(offset).copied().unwrap_or_else(|| {
            let new_end = self.all.last().map_or(0, |&end| usize::from(end));
            u16::try_from(new_end + offset + 1 - self.all.len()).unwrap_or(u16::MAX)
        })
    }

    /// Corrects the copy that `moved` holds of a branch or a switch.
    pub(super) fn retarget(&self, original: Instruction, moved: &mut [u8]) -> Result<()> {
        let from = self.of_instruction(original.offset)?;
        let distance = |jump| self.get(original.target(jump)).map(|to| i32::from(to) - i32::from(from));
        let from = usize::from(from);
        if let Some(switch) = original.switch() {
            let words = moved[from + 1 + padding(from)..].as_chunks_mut().0;
            for (index, (word, old)) in words.iter_mut().zip(switch.words).enumerate() {
                if switch.is_jump(index) {
                    *word = distance(i32::from_be_bytes(*old))?.to_be_bytes();
                }
            }
        } else if let Some(jump) = original.jump() {
            let distance = distance(jump)?;
            match &mut moved[from + 1..from + original.bytes.len()] {
                short @ [_, _] => {
                    let too_far = |_| misfit!("the branch at {} would have to jump over 32,767 bytes", original.offset);
                    short.copy_from_slice(&i16::try_from(distance).map_err(too_far)?.to_be_bytes());
                }
                wide => wide.copy_from_slice(&distance.to_be_bytes()),
            }
        }
        Ok(())
    }
}

/// Copies code in long runs, from one edit to the next, and notes the labels. They wrap around in code that has grown
/// too long, which the caller refuses.
pub(super) struct Mover<'a> {
    code: &'a [u8],
    copied: usize,
    out: &'a mut Vec<u8>,
    /// Where the code starts in `out`.
    start: usize,
    labels: &'a mut Vec<u16>,
    led: &'a mut Vec<(usize, u16)>,
}

impl<'a> Mover<'a> {
    pub(super) fn new(code: &'a [u8], out: &'a mut Vec<u8>, labels: &'a mut Labels) -> Self {
        let Labels { all: labels, led } = labels;
        labels.clear();
        led.clear();
        Self { code, copied: 0, start: out.len(), out, labels, led }
    }

    pub(super) fn insert(&mut self, offset: usize, leads_instruction: bool, inserted: &[u8]) {
        self.copy_up_to(offset);
        if leads_instruction {
            self.label_up_to(offset + 1);
        }
        self.out.extend_from_slice(inserted);
        if leads_instruction {
            self.led.pop_if(|(led, _)| *led == offset);
            self.led.push((offset, self.position() as u16));
        }
    }

    pub(super) fn align_switch(&mut self, offset: usize) {
        self.copy_up_to(offset + 1);
        let new_padding = padding(self.position() - 1);
        if new_padding != padding(offset) {
            self.out.resize(self.out.len() + new_padding, 0);
            self.copied += padding(offset);
            self.label_up_to(self.copied);
        }
    }

    pub(super) fn finish(mut self) {
        self.copy_up_to(self.code.len());
        self.label_up_to(self.code.len() + 1);
    }

    fn copy_up_to(&mut self, end: usize) {
        let shift = self.position().wrapping_sub(self.copied) as u16;
        self.labels.extend((self.labels.len()..end).map(|offset| (offset as u16).wrapping_add(shift)));
        self.out.extend_from_slice(&self.code[self.copied..end]);
        self.copied = end;
    }

    /// Gives the present position to the offsets below `end` that have no label yet.
    fn label_up_to(&mut self, end: usize) {
        self.labels.resize(end, self.position() as u16);
    }

    fn position(&self) -> usize {
        self.out.len() - self.start
    }
}

/// How many bytes follow the opcode of a switch at `offset`, so that its table starts at a multiple of four.
fn padding(offset: usize) -> usize {
    3 - offset % 4
}
