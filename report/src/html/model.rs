//! Joins the findings, the agent's list of classes and the sources, for all pages.

use std::cell::{LazyCell, OnceCell};
use std::collections::BTreeMap;

use nullrtc_ir::LineMark;
use nullrtc_sources::{Annotator, FileId, Highlighter, Sources, Spot};
use xxhash_rust::xxh3::xxh3_64;

use crate::Summary;
use crate::cause::Cause;
use crate::finding::Finding;

pub(super) struct Model<'a> {
    pub(super) summary: &'a Summary<'a>,
    pub(super) sources: &'a Sources,
    /// New before known, and `main` before the others.
    pub(super) entries: Vec<Entry<'a>>,
    /// Those that get a page.
    pub(super) files: BTreeMap<FileId, File<'a>>,
    pub(super) packages: BTreeMap<&'a str, Package>,
    pub(super) annotator: Annotator<'a>,
    highlighter: LazyCell<Highlighter>,
}

pub(super) struct Entry<'a> {
    pub(super) finding: &'a Finding,
    pub(super) cause: &'a Cause<'a>,
    pub(super) is_known: bool,
    pub(super) promise: Option<Spot>,
    pub(super) page: String,
}

#[derive(Default)]
pub(super) struct File<'a> {
    pub(super) page: String,
    pub(super) marks: BTreeMap<usize, Vec<&'a LineMark>>,
    /// By line, the places of the entries whose check or blame lies there.
    pub(super) violations: BTreeMap<usize, Vec<usize>>,
    pub(super) is_checked_code: bool,
    lines: OnceCell<Vec<String>>,
}

#[derive(Default)]
pub(super) struct Package {
    pub(super) files: Vec<FileId>,
    pub(super) checked_classes: usize,
    pub(super) checks: usize,
    pub(super) proved: usize,
    pub(super) findings: usize,
}

impl<'a> Model<'a> {
    pub(super) fn of(summary: &'a Summary<'a>) -> Self {
        let sources = summary.sources;
        let (mut files, mut packages) = (BTreeMap::<FileId, File>::new(), BTreeMap::<&str, Package>::new());
        for class in summary.findings.classes.iter().flat_map(|classes| classes.own()) {
            let package = packages.entry(package_of(&class.class)).or_default();
            package.checked_classes += usize::from(class.is_checked_code);
            package.checks += class.checks.unwrap_or_default();
            package.proved += class.marks.iter().filter(|mark| mark.proof.is_some()).count();
            if let Some(id) = sources.file_of(&class.class, class.file.as_deref()) {
                let file = files.entry(id).or_default();
                file.is_checked_code |= class.is_checked_code;
                class.marks.iter().for_each(|mark| file.marks.entry(mark.line.into()).or_default().push(mark));
            }
        }
        let entries = entries(summary);
        for (index, entry) in entries.iter().enumerate() {
            packages.entry(package_of(&entry.finding.check.site.class)).and_modify(|it| it.findings += 1);
            let echoes = entry.cause.echoes.iter().map(|echo| &echo.check.site);
            for frame in [&entry.finding.check.site, &entry.finding.blame].into_iter().chain(echoes) {
                let Some(file) = frame.file_in(sources).map(|id| files.entry(id).or_default()) else { continue };
                let here = file.violations.entry(frame.line_number().unwrap_or_default()).or_default();
                here.extend(Some(index).filter(|index| here.last() != Some(index)));
            }
            let steps =
                entry.cause.record.trail.iter().map(|step| &step.at).chain(entry.cause.births.iter().map(|it| &it.at));
            let shown = steps.chain(entry.cause.test.map(|test| &test.frame));
            shown
                .filter_map(|frame| frame.file_in(sources))
                .chain(entry.promise.as_ref().map(|it| it.member.file))
                .for_each(|id| _ = files.entry(id).or_default());
        }
        let declaring = sources.files.iter().enumerate().filter(|(_, file)| !file.name().ends_with("-info.java"));
        for (id, file) in declaring.filter(|(_, file)| !file.is_test()) {
            packages.entry(&file.package).or_default().files.push(id);
        }
        for (&id, file) in &mut files {
            file.page = page("sources", sources.files[id].name(), &sources.files[id].shown);
        }
        Self {
            summary,
            sources,
            entries,
            files,
            packages,
            annotator: Annotator::new(sources),
            highlighter: LazyCell::new(Highlighter::default),
        }
    }

    /// As HTML, of a file that has a page.
    pub(super) fn lines(&self, id: FileId) -> &[String] {
        self.files[&id].lines.get_or_init(|| self.highlighter.lines(&self.sources.files[id]))
    }
}

fn entries<'a>(summary: &'a Summary<'a>) -> Vec<Entry<'a>> {
    let new = summary.sites.iter().flat_map(|site| &site.causes).map(|cause| (cause, false));
    let mut entries =
        Vec::from_iter(new.chain(summary.known.iter().map(|cause| (cause, true))).map(|(cause, is_known)| {
            let finding = cause.finding;
            let page = page("findings", &finding.check.site.method, &format!("{finding:?}"));
            Entry { finding, cause, is_known, promise: finding.check.promise_in(summary.sources), page }
        }));
    entries.sort_by_key(|entry| (entry.is_known, entry.cause.owner, entry.finding));
    entries
}

/// A name that any file system and any address can hold, and that stays the same from run to run.
fn page(folder: &str, name: &str, identity: &str) -> String {
    let name = String::from_iter(name.chars().filter(char::is_ascii_alphanumeric).take(40));
    format!("{folder}/{name}-{:016x}.html", xxh3_64(identity.as_bytes()))
}

fn package_of(class: &str) -> &str {
    class.rsplit_once('.').map_or("", |(package, _)| package)
}
