//! JSON in the layout of the RON form: a line for each recipe, class and item of a list.

use std::io::{Result, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter, Serializer};

/// The plan itself, and its maps of recipes and classes.
const OBJECTS_WITH_LINES: usize = 2;

pub(crate) fn write(value: &impl Serialize) -> Vec<u8> {
    let mut text = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut text, Layout::default())).expect("dumps are plain data");
    text.push(b'\n');
    text
}

/// `serde_json`'s pretty layout, but inner objects stay on their line.
#[derive(Default)]
struct Layout {
    lines: PrettyFormatter<'static>,
    open_objects: usize,
}

impl Layout {
    fn is_inline(&self) -> bool {
        self.open_objects > OBJECTS_WITH_LINES
    }
}

impl Formatter for Layout {
    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.open_objects += 1;
        if self.is_inline() { out.write_all(b"{") } else { self.lines.begin_object(out) }
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> Result<()> {
        if self.is_inline() {
            out.write_all(if first { b"" } else { b", " })
        } else {
            self.lines.begin_object_key(out, first)
        }
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.lines.begin_object_value(out)
    }

    fn end_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.lines.end_object_value(out)
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        let written = if self.is_inline() { out.write_all(b"}") } else { self.lines.end_object(out) };
        self.open_objects -= 1;
        written
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.lines.begin_array(out)
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.lines.begin_array_value(out, first)
    }

    fn end_array_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.lines.end_array_value(out)
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.lines.end_array(out)
    }
}
