//! Which of the program's checks the tests have reached, by package and by file.

use std::collections::{BTreeMap, BTreeSet};

use nullrtc_sources::{DeclarationKind, FileId, Sources, Suppression};

use crate::classes::{ClassRecord, Classes};
use crate::finding::Owner;
use crate::summary::counted;

#[derive(Default)]
pub(crate) struct Coverage<'a> {
    /// False if no JVM has told which code ran.
    pub(crate) is_measured: bool,
    pub(crate) packages: BTreeMap<&'a str, Tally>,
    pub(crate) files: BTreeMap<FileId, Vec<&'a ClassRecord>>,
    /// Files of main code that ran, and are no checked code and have no check.
    pub(crate) without_contracts: Vec<FileId>,
    pub(crate) never_loaded: Vec<FileId>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) checks: usize,
    pub(crate) ran: usize,
    pub(crate) proved: usize,
}

impl<'a> Coverage<'a> {
    pub(crate) fn of(classes: &'a Classes, sources: &Sources) -> Self {
        let mut coverage = Self { is_measured: classes.knows_what_ran(), ..Self::default() };
        let mut of_tests = BTreeSet::new();
        for class in classes.all() {
            let file = sources.file_of(&class.class, class.file.as_deref());
            if class.owner == Owner::Main {
                let package = class.class.rsplit_once('.').map_or("", |(package, _)| package);
                coverage.packages.entry(package).or_default().add(class);
                file.into_iter().for_each(|file| coverage.files.entry(file).or_default().push(class));
            } else {
                of_tests.extend(file);
            }
        }
        let is_bare =
            |class: &&ClassRecord| class.checks == Some(0) && !class.is_checked_code && class.marks.is_empty();
        for (id, file) in sources.files.iter().enumerate().filter(|_| coverage.is_measured) {
            match coverage.files.get(&id) {
                Some(classes) if classes.iter().all(is_bare) && classes.iter().any(|it| !it.methods.is_empty()) => {
                    coverage.without_contracts.push(id);
                }
                None if !file.is_test() && !of_tests.contains(&id) && !file.name().ends_with("-info.java") => {
                    coverage.never_loaded.push(id);
                }
                _ => {}
            }
        }
        coverage
    }

    pub(crate) fn total(&self) -> Tally {
        let add = |sum: Tally, it: &Tally| Tally {
            checks: sum.checks + it.checks,
            ran: sum.ran + it.ran,
            proved: sum.proved + it.proved,
        };
        self.packages.values().fold(Tally::default(), add)
    }

    pub(crate) fn of_file(&self, file: FileId) -> Tally {
        let mut tally = Tally::default();
        self.files.get(&file).into_iter().flatten().for_each(|class| tally.add(class));
        tally
    }

    /// Whether the code under `suppression` has run. For a variable that goes by its checks, if it has any.
    pub(crate) fn has_run(&self, file: FileId, suppression: &Suppression) -> Option<bool> {
        self.is_measured.then_some(())?;
        let (classes, lines) = (self.files.get(&file).map_or(&[][..], Vec::as_slice), &suppression.lines);
        let is_in_method = suppression.kind == DeclarationKind::LocalVariable;
        let checks = classes.iter().flat_map(|class| {
            let inside = class.marks.iter().filter(|it| is_in_method && lines.contains(&it.line.into()));
            inside.filter(|it| it.proof.is_none()).map(|it| class.has_reached(it.probe))
        });
        let methods = |is_meant: &dyn Fn((usize, usize)) -> bool| {
            let all = classes.iter().flat_map(|class| class.methods.iter().map(move |it| (class, it)));
            let meant = all.filter(|(_, it)| is_meant((it.lines.0.into(), it.lines.1.into())));
            meant.map(|(class, it)| class.has_reached(it.probe)).max()
        };
        let overlapping = || methods(&|(first, last)| first <= *lines.end() && last >= *lines.start());
        // A field, a parameter and an abstract method have no code in their lines.
        Some(checks.max().or_else(overlapping).or_else(|| methods(&|_| true)).unwrap_or(!classes.is_empty()))
    }

    /// "7 of 12 checks ran; 2 files have no contracts, and 1 never loaded".
    pub(crate) fn sentence(&self) -> Option<String> {
        let Tally { checks, ran, .. } = Some(self.total()).filter(|it| self.is_measured && it.checks > 0)?;
        let mut text = format!("{ran} of {} ran", counted(checks, "check"));
        for (files, what) in [(&self.without_contracts, "without contracts"), (&self.never_loaded, "never loaded")] {
            text.extend((!files.is_empty()).then(|| format!("; {} {what}", counted(files.len(), "file"))));
        }
        Some(text)
    }
}

impl Tally {
    fn add(&mut self, class: &ClassRecord) {
        let planned = || class.marks.iter().filter(|mark| mark.proof.is_none());
        self.checks += planned().count();
        self.ran += planned().filter(|mark| class.has_reached(mark.probe)).count();
        self.proved += class.marks.len() - planned().count();
    }
}
