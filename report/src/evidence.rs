//! What the findings say of where null really flows.

use nullrtc_ir::TypePath;
use nullrtc_sources::Declared;

use crate::finding::Check;
use crate::record::Record;
use crate::trail::birth;
use crate::{Findings, Owner};

/// A null in a part of a declaration.
pub struct NullSeen<'a> {
    pub declared: Declared<'a>,
    pub path: TypePath,
    /// The line of the check, if that sits in the declared method itself.
    pub line_in_member: Option<usize>,
    /// What happened, where, and under which test.
    pub evidence: String,
    /// Where it was born, if its trail tells.
    pub birth: Option<String>,
    /// Whether a test broke a written promise with it, here or earlier on its trail. It then proves nothing.
    pub is_shortcut: bool,
}

impl Findings {
    /// Without `--learn`, nothing tells whether a method accepted a test's null, so only the program's own count.
    pub fn nulls_seen(&self) -> impl Iterator<Item = NullSeen<'_>> {
        let evidence = self.records.keys().filter(|it| it.is_learnt || it.owner == Owner::Main);
        let mut evidence = Vec::from_iter(evidence);
        evidence.sort_by_key(|it| &it.finding);
        evidence.into_iter().filter_map(move |record @ Record { finding, test, .. }| {
            let ((declared, path), key) = (finding.check.promise()?, finding.check.key.as_ref()?);
            let test = test.iter().filter(|test| test.frame != finding.blame).map(|test| format!(", under {test}"));
            Some(NullSeen {
                declared: Declared { line: declared.line.or_else(|| self.line_in(declared.class)), ..declared },
                path,
                line_in_member: declared.line.filter(|_| key.promise.is_none() && !key.lambda),
                evidence: format!("{}, at {}{}", finding.check.sentence(), finding.blame, String::from_iter(test)),
                birth: birth(&record.trail).map(|birth| birth.to_string()),
                is_shortcut: record.owner == Owner::Test && self.is_declared(&record.cause().unwrap_or(finding).check),
            })
        })
    }

    /// False for a promise that only `--checked` or `--learn` assumes.
    fn is_declared(&self, check: &Check) -> bool {
        self.classes.as_ref().and_then(|classes| classes.mark_of(check)).is_some_and(|(_, mark)| mark.is_declared)
    }

    /// Any line of the class tells it from a local or anonymous twin.
    fn line_in(&self, class: &str) -> Option<usize> {
        Some(self.classes.as_ref()?.marks_of(class).first()?.line.into())
    }

    /// The program's classes that a default covered, each with its `SourceFile`.
    pub fn checked_classes(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let own = self.classes.iter().flat_map(|classes| classes.own());
        own.filter(|it| it.is_checked_code).map(|it| (it.class.as_str(), it.file.as_deref()))
    }
}
