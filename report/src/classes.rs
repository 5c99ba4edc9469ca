//! The file beside a log in which the agent lists the classes that got checks, and those that it missed.
//!
//! It tells a clean run from one in which no check ran. It has one JSON object to a line, like the log.

use std::collections::BTreeMap;
use std::io::{self, BufRead};

use nullrtc_ir::LineMark;
use serde::{Deserialize, Serialize};

use crate::finding::Owner;
use crate::losses::Loss;
use crate::summary::counted;

/// Added to the name of the log.
pub const CLASSES_SUFFIX: &str = ".classes";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ClassRecord {
    pub(crate) class: String,
    #[serde(default)]
    owner: Owner,
    /// Not known of a class that was instrumented when it was built.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) checks: Option<usize>,
    /// Why it got no checks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    missed: Option<String>,
    /// Its `SourceFile`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    /// Whether a default covers any of its methods.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_checked_code: bool,
    /// Only for the program's own classes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) marks: Vec<LineMark>,
}

#[derive(Debug, Default)]
pub(crate) struct Classes {
    checked: BTreeMap<String, ClassRecord>,
    /// With the reason.
    missed: BTreeMap<(Owner, String), String>,
}

impl ClassRecord {
    pub fn checked(class: String, owner: Owner, checks: usize) -> Self {
        Self { class, owner, checks: Some(checks), ..Self::default() }
    }

    pub fn instrumented_before(class: String, owner: Owner) -> Self {
        Self { class, owner, ..Self::default() }
    }

    pub fn missed(class: String, owner: Owner, why: String) -> Self {
        Self { class, owner, missed: Some(why), ..Self::default() }
    }

    pub fn in_source(self, file: Option<String>, is_checked_code: bool, marks: Vec<LineMark>) -> Self {
        Self { file, is_checked_code, marks, ..self }
    }

    pub fn to_line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("a record is plain data");
        line.push(b'\n');
        line
    }
}

impl Classes {
    /// A line that a killed process cut off is of a class that never ran.
    pub(crate) fn read(&mut self, file: impl BufRead) -> io::Result<()> {
        for line in file.split(b'\n') {
            match serde_json::from_slice(&line?) {
                Ok(ClassRecord { class, owner, missed: Some(why), .. }) => {
                    drop(self.missed.insert((owner, class), why))
                }
                Ok(record) => drop(self.checked.insert(record.class.clone(), record)),
                Err(_) => {}
            }
        }
        Ok(())
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.checked.extend(other.checked);
        self.missed.extend(other.missed);
    }

    /// One for each owner of a class that the agent missed.
    pub(crate) fn losses(&self) -> impl Iterator<Item = Loss> {
        Owner::ALL.into_iter().filter_map(|owner| {
            let mut missed = self.missed.iter().filter(|((of, _), _)| *of == owner);
            let ((_, class), why) = missed.next()?;
            let (count, code) = (counted(1 + missed.count(), "class"), owner.name());
            let why = format!("the agent missed {count} of {code} code, which ran unwatched, such as {class}: {why}");
            Some(Loss { why, owner: Some(owner) })
        })
    }

    pub(crate) fn own(&self) -> impl Iterator<Item = &ClassRecord> {
        self.checked.values().filter(|it| it.owner == Owner::Main)
    }

    pub(crate) fn marks_of(&self, class: &str) -> &[LineMark] {
        self.checked.get(class).map_or(&[], |it| &it.marks)
    }

    pub(crate) fn has_own_checks(&self) -> bool {
        self.own().any(|it| it.checks != Some(0))
    }

    /// "12 checks in 3 classes were in force, and 40 in 9 classes of libraries".
    pub(crate) fn in_force(&self) -> String {
        let count = |owner| {
            let classes = self.checked.values().filter(|it| it.owner == owner && it.checks > Some(0));
            (classes.clone().filter_map(|it| it.checks).sum::<usize>(), classes.count())
        };
        let classes = |count| counted(count, "class");
        let mut text = match count(Owner::Main) {
            _ if self.checked.values().all(|it| it.checks == Some(0)) => return "No check was in force".into(),
            (1, _) => "1 check in 1 class was in force".into(),
            (checks, own) => format!("{checks} checks in {} were in force", classes(own)),
        };
        if let (checks, libraries @ 1..) = count(Owner::Library) {
            text += &format!(", and {checks} in {} of libraries", classes(libraries));
        }
        if let before @ 1.. = self.checked.values().filter(|it| it.checks.is_none()).count() {
            text += &format!(", and those of {} instrumented before", classes(before));
        }
        text
    }
}
