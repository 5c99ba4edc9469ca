//! Joins the findings, the agent's list of classes and the sources, for all pages.

use std::cell::{LazyCell, OnceCell};
use std::collections::BTreeMap;

use nullrtc_ir::LineMark;
use nullrtc_sources::{Annotator, Declared, FileId, Highlighter, Sources, Spot};
use xxhash_rust::xxh3::xxh3_64;

use crate::Summary;
use crate::classes::ClassRecord;
use crate::crash::Crash;
use crate::entry::Entry;
use crate::finding::{Check, Frame};
use crate::trail::birth;

pub(super) struct Model<'a> {
    pub(super) summary: &'a Summary<'a>,
    pub(super) sources: &'a Sources,
    pub(super) items: Vec<Item<'a>>,
    /// Each with its page.
    pub(super) crashes: Vec<(String, &'a Crash)>,
    /// Those that get a page.
    pub(super) files: BTreeMap<FileId, File<'a>>,
    pub(super) annotator: Annotator<'a>,
    highlighter: LazyCell<Highlighter>,
}

pub(super) struct Item<'a> {
    pub(super) entry: &'a Entry<'a>,
    pub(super) promise: Option<Spot>,
    pub(super) page: String,
}

#[derive(Default)]
pub(super) struct File<'a> {
    pub(super) page: String,
    /// By line, each with whether it has run.
    pub(super) marks: BTreeMap<usize, Vec<(&'a LineMark, bool)>>,
    pub(super) violations: BTreeMap<usize, Vec<Violation<'a>>>,
    lines: OnceCell<Vec<String>>,
}

/// The part that a line has in an item.
pub(super) struct Violation<'a> {
    pub(super) item: usize,
    pub(super) check: &'a Check,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Fired,
    Blamed,
    Echo,
}

impl<'a> Model<'a> {
    pub(super) fn of(summary: &'a Summary<'a>) -> Self {
        let sources = summary.sources;
        let item = |entry: &'a Entry| {
            let finding = entry.cause.finding;
            let page = page("findings", &finding.check.site.method, &format!("{finding:?}{:?}", entry.cause.owner));
            Item { entry, promise: finding.check.promise_in(sources), page }
        };
        let crash = |crash: &'a Crash| (page("findings", "crash", &format!("{crash:?}")), crash);
        let mut model = Self {
            summary,
            sources,
            items: summary.listed().map(item).collect(),
            crashes: summary.crashes().map(crash).collect(),
            files: BTreeMap::new(),
            annotator: Annotator::new(sources),
            highlighter: LazyCell::new(Highlighter::default),
        };
        model.add_marks();
        model.add_violations();
        model.add_linked_files();
        model
            .files
            .iter_mut()
            .for_each(|(&id, file)| file.page = page("sources", sources.files[id].name(), &sources.files[id].shown));
        model
    }

    /// As HTML, of a file that has a page.
    pub(super) fn lines(&self, id: FileId) -> &[String] {
        self.files[&id].lines.get_or_init(|| self.highlighter.lines(&self.sources.files[id]))
    }

    pub(super) fn mark_of(&self, check: &Check) -> Option<(&'a ClassRecord, &'a LineMark)> {
        self.summary.findings.classes.as_ref()?.mark_of(check)
    }

    fn add_marks(&mut self) {
        for (&id, classes) in &self.summary.coverage.files {
            self.files.entry(id).or_default();
            for (class, mark) in classes.iter().flat_map(|class| class.marks.iter().map(move |mark| (class, mark))) {
                let line = self.line_of(class, mark);
                self.files
                    .entry(id)
                    .or_default()
                    .marks
                    .entry(line)
                    .or_default()
                    .push((mark, class.has_reached(mark.probe)));
            }
        }
    }

    fn add_violations(&mut self) {
        for (item, cause) in Vec::from_iter(self.items.iter().map(|item| &item.entry.cause)).into_iter().enumerate() {
            let (check, blame) = (&cause.finding.check, &cause.finding.blame);
            let mut echoes = Vec::from_iter(cause.echoes.iter().map(|echo| (&echo.check, Role::Echo)));
            echoes.dedup_by_key(|(check, _)| *check);
            let blamed = (*blame != check.site).then_some((check, Role::Blamed));
            for (check, role) in [(check, Role::Fired)].into_iter().chain(blamed).chain(echoes) {
                let frame = if role == Role::Blamed { blame } else { &check.site };
                let moved =
                    self.mark_of(check).filter(|_| role != Role::Blamed).map(|(class, mark)| self.line_of(class, mark));
                if let Some((id, line)) = frame.file_in(self.sources).zip(moved.or(frame.line_number())) {
                    self.files.entry(id).or_default().violations.entry(line).or_default().push(Violation {
                        item,
                        check,
                        role,
                    });
                }
            }
        }
    }

    fn add_linked_files(&mut self) {
        let mut frames = Vec::<Frame>::new();
        for Entry { cause, dangers, .. } in self.items.iter().map(|item| item.entry) {
            let steps = cause.record.trail.iter().map(|step| &step.at).chain(cause.births.iter().map(|it| &it.at));
            frames.extend(steps.chain(dangers.iter().map(|it| &it.at)).chain(cause.test.map(|it| &it.frame)).cloned());
        }
        for (_, crash) in &self.crashes {
            let steps = crash.trail.iter().map(|step| &step.at).chain(&crash.at);
            frames.extend(
                steps.chain(crash.test.iter().map(|it| &it.frame)).cloned().chain(birth(&crash.trail).map(|it| it.at)),
            );
        }
        let promises = self.items.iter().filter_map(|item| Some(item.promise.as_ref()?.member.file));
        let suppressed = self.summary.standings.iter().map(|(_, (file, _))| *file);
        for id in frames.iter().filter_map(|frame| frame.file_in(self.sources)).chain(promises).chain(suppressed) {
            self.files.entry(id).or_default();
        }
    }

    /// The check of a parameter has the line of the method's first statement, and a reader looks at the declaration.
    fn line_of(&self, class: &ClassRecord, mark: &LineMark) -> usize {
        let declared = mark.parameter.as_ref().and_then(|(member, descriptor, path)| {
            let method = Declared { class: &class.class, member, descriptor, line: Some(mark.line.into()) };
            let (file, offset) = self.sources.place_of(&self.sources.locate(method, &path.parse().ok()?)?)?;
            Some(file.line_at(offset))
        });
        declared.unwrap_or(mark.line.into())
    }
}

/// A name that any file system and any address can hold, and that stays the same from run to run.
fn page(folder: &str, name: &str, identity: &str) -> String {
    let name = String::from_iter(name.chars().filter(char::is_ascii_alphanumeric).take(40));
    format!("{folder}/{name}-{:016x}.html", xxh3_64(identity.as_bytes()))
}
