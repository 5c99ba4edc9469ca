//! Gathers the edits of each file, with the reasons for them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use nullrtc_sources::{Edit, FileId, Sources, Spot};

use crate::{Change, Outcome};

pub(crate) struct Draft<'s> {
    sources: &'s Sources,
    edits: BTreeMap<FileId, Vec<Edit>>,
    /// Each with the offset that it speaks of.
    evidence: BTreeMap<FileId, BTreeSet<(usize, String)>>,
    new_files: Vec<Change>,
    annotations: usize,
    passed_over: BTreeSet<String>,
    /// The spots that saw only nulls with which a test broke a promise.
    pub(crate) shortcuts: BTreeSet<Spot>,
}

impl<'s> Draft<'s> {
    pub(crate) fn new(sources: &'s Sources) -> Self {
        let (edits, evidence, passed_over, shortcuts) = Default::default();
        Self { sources, edits, evidence, new_files: Vec::new(), annotations: 0, passed_over, shortcuts }
    }

    pub(crate) fn edit(&mut self, file: FileId, edits: Vec<Edit>) {
        self.edits.entry(file).or_default().extend(edits);
    }

    /// Says why `file` gets an annotation at `offset`.
    pub(crate) fn explain(&mut self, file: FileId, offset: usize, why: String) {
        self.evidence.entry(file).or_default().insert((offset, why));
        self.annotations += 1;
    }

    /// Many files may ask for the same directive.
    pub(crate) fn require(&mut self, directive: Option<(FileId, Edit)>) {
        let Some((module, edit)) = directive else { return };
        let why = format!("the module must read its annotations: {}", edit.text.trim());
        if self.evidence.entry(module).or_default().insert((edit.start, why)) {
            self.edit(module, vec![edit]);
        }
    }

    pub(crate) fn create(&mut self, path: PathBuf, new: Vec<u8>, evidence: String) {
        self.new_files.push(Change { path, old: None, new, evidence: vec![evidence] });
        self.annotations += 1;
    }

    pub(crate) fn pass_over(&mut self, sentence: String) {
        self.passed_over.insert(sentence);
    }

    pub(crate) fn finish(mut self) -> Outcome {
        let changed = self.edits.iter().map(|(id, edits)| {
            let (file, evidence) = (&self.sources.files[*id], self.evidence.remove(id).unwrap_or_default());
            let evidence =
                evidence.iter().map(|(at, why)| format!("{}:{}: {why}", file.shown, file.line_at(*at))).collect();
            Change { path: file.path.clone(), old: Some(file.bytes.clone()), new: file.edited(edits), evidence }
        });
        let mut changes = Vec::from_iter(changed.chain(self.new_files));
        changes.sort_by(|a, b| a.path.cmp(&b.path));
        Outcome {
            changes,
            annotations: self.annotations,
            kept_promises: self.shortcuts.len(),
            passed_over: self.passed_over.into_iter().collect(),
        }
    }
}
