//! Joins the findings, the agent's list of classes and the sources, for all pages.

use std::cell::{LazyCell, OnceCell};
use std::collections::BTreeMap;

use nullrtc_ir::LineMark;
use nullrtc_sources::{Annotation, FileId, Highlighter, Sources, Spot};
use xxhash_rust::xxh3::xxh3_64;

use crate::Summary;
use crate::finding::{Circumstances, Finding, Frame};

pub(super) struct Model<'a> {
    pub(super) summary: &'a Summary<'a>,
    pub(super) sources: &'a Sources,
    /// New before known, and `main` before the others.
    pub(super) entries: Vec<Entry<'a>>,
    /// Those that get a page.
    pub(super) files: BTreeMap<FileId, File<'a>>,
    pub(super) packages: BTreeMap<&'a str, Package>,
    pub(super) annotation: Annotation,
    highlighter: LazyCell<Highlighter>,
}

pub(super) struct Entry<'a> {
    pub(super) finding: &'a Finding,
    pub(super) circumstances: &'a Circumstances,
    pub(super) is_known: bool,
    pub(super) promise: Option<Spot>,
    pub(super) echoes: Vec<&'a Finding>,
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
            let echoes = entry.echoes.iter().map(|echo| &echo.check.site);
            for frame in [&entry.finding.check.site, &entry.finding.blame].into_iter().chain(echoes) {
                let Some(file) = frame.file_in(sources).map(|id| files.entry(id).or_default()) else { continue };
                let here = file.violations.entry(frame.line_number().unwrap_or_default()).or_default();
                here.extend(Some(index).filter(|index| here.last() != Some(index)));
            }
            let test = entry.circumstances.test.as_ref().and_then(|test| test.file_in(sources));
            test.into_iter()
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
        let annotation = sources.usual_annotation();
        Self {
            summary,
            sources,
            entries,
            files,
            packages,
            annotation,
            highlighter: LazyCell::new(Highlighter::default),
        }
    }

    /// As HTML, of a file that has a page.
    pub(super) fn lines(&self, id: FileId) -> &[String] {
        self.files[&id].lines.get_or_init(|| self.highlighter.lines(&self.sources.files[id]))
    }
}

fn entries<'a>(summary: &Summary<'a>) -> Vec<Entry<'a>> {
    let (mut entries, mut causes) = (Vec::<Entry>::new(), BTreeMap::<(bool, _, &Frame), usize>::new());
    let mut all = Vec::from_iter(&summary.findings.distinct);
    all.sort_by_key(|(_, circumstances)| circumstances.cause.is_some());
    for (finding, circumstances) in all {
        // A new echo of a known finding fails a build, so it must not be hidden below that.
        let (is_known, owner) = (summary.baseline.0.contains(&finding.baseline_entry()), circumstances.owner);
        match circumstances.cause.as_deref().and_then(|cause| causes.get(&(is_known, owner, cause))) {
            Some(&cause) => entries[cause].echoes.push(finding),
            None => {
                causes.entry((is_known, owner, &finding.check.site)).or_insert(entries.len());
                let page = page("findings", &finding.check.site.method, &format!("{finding:?}"));
                let promise = finding.check.promise_in(summary.sources);
                entries.push(Entry { finding, circumstances, is_known, promise, echoes: Vec::new(), page });
            }
        }
    }
    entries.sort_by_key(|entry| (entry.is_known, entry.circumstances.owner));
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
