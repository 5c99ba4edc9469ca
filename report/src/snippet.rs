//! The two lines of source behind a finding, drawn for a terminal.

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, Report, SourceCode,
    SourceSpan, SpanContents, miette,
};
use nullrtc_sources::{SourceFile, Sources};

use crate::finding::Finding;

/// Without line ends. It has no lines for a file that the sources lack.
pub(crate) fn lines(finding: &Finding, sources: &Sources) -> Vec<String> {
    let promise = finding.check.promise_in(sources).and_then(|spot| sources.place_of(&spot));
    let promise = promise.and_then(|(file, offset)| drawn(file, file.line_at(offset), Some(offset), "promised here"));
    let blamed = finding.blame.file_in(sources).zip(finding.blame.line_number());
    let breach = blamed.and_then(|(file, line)| drawn(&sources.files[file], line, None, "broken here"));
    promise.into_iter().chain(breach).flatten().collect()
}

/// It marks the line from the offset `from` on, or else from its first word.
fn drawn(file: &SourceFile, line: usize, from: Option<usize>, label: &str) -> Option<Vec<String>> {
    let (start, text) = file.line(line)?;
    let span = match from {
        Some(from) => from..from + file.text[from..].find(char::is_whitespace).unwrap_or_default(),
        None => start + text.len() - text.trim_start().len()..start + text.len(),
    };
    let report: Report = miette!(labels = vec![LabeledSpan::at(span, label)], "");
    let report = report.with_source_code(Line { file: file.shown.clone(), text: text.into(), start, number: line });
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none()).with_context_lines(0);
    let mut drawing = String::new();
    handler.render_report(&mut drawing, report.as_ref()).ok()?;
    // The first line is where the message would be.
    Some(drawing.lines().skip(1).filter(|line| !line.trim().is_empty()).map(String::from).collect())
}

/// Asked for no context, `miette`'s own sources give the span without the rest of its line.
struct Line {
    file: String,
    text: String,
    start: usize,
    number: usize,
}

impl SourceCode for Line {
    fn read_span(&self, span: &SourceSpan, _: usize, _: usize) -> Result<Box<dyn SpanContents<'_> + '_>, MietteError> {
        let (whole, column) = ((self.start, self.text.len()).into(), span.offset().saturating_sub(self.start));
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            self.text.as_bytes(),
            whole,
            self.number - 1,
            column,
            1,
        )))
    }
}
