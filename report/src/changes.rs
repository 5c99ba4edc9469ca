//! The lines that have changed since some revision, for `--since`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use nullrtc_sources::{FileId, Sources};

use crate::cause::Cause;
use crate::finding::Frame;

#[derive(Debug, Default)]
pub struct Changes {
    /// As the user gave it.
    pub revision: String,
    pub lines: BTreeMap<FileId, Vec<RangeInclusive<usize>>>,
}

impl Changes {
    /// Whether one of its trails passes a changed line. Its promise counts too, since that may be what is new.
    pub(crate) fn touch(&self, cause: &Cause, sources: &Sources) -> bool {
        let steps = cause.records.iter().flat_map(|record| &record.trail).map(|step| &step.at);
        let places = cause.with_echoes().flat_map(|finding| [&finding.check.site, &finding.blame]);
        let promise = || {
            let spot = cause.finding.check.promise_in(sources)?;
            sources.place_of(&spot).map(|(file, offset)| self.hold(spot.member.file, file.line_at(offset)))
        };
        self.touch_any(steps.chain(places).chain(cause.births.iter().map(|it| &it.at)), sources)
            || promise() == Some(true)
    }

    pub(crate) fn touch_any<'f>(&self, frames: impl Iterator<Item = &'f Frame>, sources: &Sources) -> bool {
        frames.filter_map(|it| it.file_in(sources).zip(it.line_number())).any(|(file, line)| self.hold(file, line))
    }

    fn hold(&self, file: FileId, line: usize) -> bool {
        self.lines.get(&file).is_some_and(|all| all.iter().any(|lines| lines.contains(&line)))
    }
}
