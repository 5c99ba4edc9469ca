//! What the findings say of where null really flows.

use nullrtc_ir::TypePath;
use nullrtc_sources::Declared;

use crate::record::Record;
use crate::{Findings, Owner};

/// A null in a part of a declaration.
pub struct NullSeen<'a> {
    pub declared: Declared<'a>,
    pub path: TypePath,
    /// The line of the check, if that sits in the declared method itself.
    pub line_in_member: Option<usize>,
    /// What happened, where, and under which test.
    pub evidence: String,
}

impl Findings {
    /// Without `--learn`, nothing tells whether a method accepted a test's null, so only the program's own count.
    pub fn nulls_seen(&self) -> impl Iterator<Item = NullSeen<'_>> {
        let evidence = self.records.keys().filter(|it| it.is_learnt || it.owner == Owner::Main);
        let mut evidence = Vec::from_iter(evidence);
        evidence.sort_by_key(|it| &it.finding);
        evidence.into_iter().filter_map(|Record { finding, test, .. }| {
            let ((declared, path), key) = (finding.check.promise()?, finding.check.key.as_ref()?);
            let test = test.iter().filter(|test| test.frame != finding.blame).map(|test| format!(", under {test}"));
            Some(NullSeen {
                declared,
                path,
                line_in_member: declared.line.filter(|_| key.promise.is_none() && !key.lambda),
                evidence: format!("{}, at {}{}", finding.check.sentence(), finding.blame, String::from_iter(test)),
            })
        })
    }

    /// The program's classes that a default covered, each with its `SourceFile`.
    pub fn checked_classes(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let own = self.classes.iter().flat_map(|classes| classes.own());
        own.filter(|it| it.is_checked_code).map(|it| (it.class.as_str(), it.file.as_deref()))
    }
}
