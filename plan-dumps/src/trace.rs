//! Writes what a stage found. `explain` shows the last stage in the same text.

use std::fmt::{Display, Formatter, Result};

use nullrtc_ir::{EventTrace, MethodTrace, Trace};
use ron::ser::PrettyConfig;

use crate::wording::{class_name, line, method_title, source_line};
use crate::write::write_ron;
use crate::{Format, binary};

const ONE_EVENT_A_LINE: usize = 5;

/// A stage's dump is for reading and comparing. Nothing reads it back.
pub fn write_trace(trace: &Trace, format: Format) -> Vec<u8> {
    match format {
        Format::Ron => write_ron(trace, PrettyConfig::new().depth_limit(ONE_EVENT_A_LINE)),
        Format::Json => (serde_json::to_string_pretty(trace).expect("dumps are plain data") + "\n").into_bytes(),
        Format::Text => TraceText(trace).to_string().into_bytes(),
        Format::Binary => binary::write_trace(trace),
    }
}

struct TraceText<'a>(&'a Trace);

impl Display for TraceText<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        for (index, (key, methods)) in self.0.classes.iter().filter(|(_, methods)| !methods.is_empty()).enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            line(f, 0, format_args!("{}", class_name(key)))?;
            methods.iter().try_for_each(|method| write_method(f, method))?;
        }
        Ok(())
    }
}

fn write_method(f: &mut Formatter, method: &MethodTrace) -> Result {
    let title = method_title(&method.name, &method.descriptor, method.lambda_in.as_deref());
    let empty = if method.events.is_empty() && method.notes.is_empty() { ": no flows" } else { "" };
    line(f, 1, format_args!("{title}{empty}"))?;
    method.notes.iter().try_for_each(|note| line(f, 2, format_args!("{note}")))?;
    for EventTrace { id, kind, at, line: number, subject, member: _, finding, reasons } in &method.events {
        let id = id.as_ref().map(|id| format!("{id} ")).unwrap_or_default();
        line(f, 2, format_args!("{id}{kind}: {subject}, {at}{}: {finding}", source_line(*number)))?;
        reasons.iter().try_for_each(|reason| line(f, 3, format_args!("{reason}")))?;
    }
    Ok(())
}
