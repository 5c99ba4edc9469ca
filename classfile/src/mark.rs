//! The attribute by which nullrtc knows its own work.
//!
//! On a class it holds a format byte and the [`Mark`]. On a method that nullrtc added it is empty.

use nullrtc_ir::Mark;

use super::{AttributeName, ClassFile};

pub const MARK: &str = "nullrtc";
const FORMAT: u8 = 1;

pub fn mark_contents(mark: Mark) -> [u8; 5] {
    let mut contents = [FORMAT; 5];
    contents[1..].copy_from_slice(&mark.0.to_be_bytes());
    contents
}

impl ClassFile<'_> {
    /// Tells the options that this class was instrumented with. A mark that cannot be read matches none.
    pub fn mark(&self) -> Option<Mark> {
        Some(match self.attributes().find(AttributeName::Mark)?.array::<5>() {
            Ok([FORMAT, mark @ ..]) => Mark(u32::from_be_bytes(mark)),
            _ => Mark(0),
        })
    }
}
