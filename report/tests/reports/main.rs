//! Logs in, reports out.

mod owners;
mod reading;
mod writing;

use nullrtc_report::{Baseline, Findings, Format, Owner, Selection, Summary};

trait Render {
    fn render_with(&self, format: Format, selection: Selection) -> String;

    /// As `nullrtc report` does without options.
    fn render(&self, format: Format) -> String {
        self.render_with(
            format,
            Selection { shown: &[Owner::Main], baseline: &Baseline::default(), sources: &Default::default() },
        )
    }
}

impl Render for Findings {
    fn render_with(&self, format: Format, selection: Selection) -> String {
        let mut report = Vec::new();
        Summary::of(self, selection).write(format, &mut report).unwrap();
        String::from_utf8(report).unwrap()
    }
}
