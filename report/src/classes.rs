//! The file beside a log in which the agent lists the classes that got checks, and those that it missed.
//!
//! It tells a clean run from one in which no check ran. It has one JSON object to a line, like the log.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead};

use base64::prelude::{BASE64_STANDARD, Engine};
use nullrtc_ir::{LineMark, MethodUsage};
use serde::{Deserialize, Serialize};

use crate::finding::{Check, Owner};
use crate::losses::Loss;
use crate::summary::counted;

/// Added to the name of the log.
pub const CLASSES_SUFFIX: &str = ".classes";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ClassRecord {
    pub(crate) class: String,
    #[serde(default)]
    pub(crate) owner: Owner,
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) methods: Vec<MethodUsage>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    probes: Option<(String, u32)>,
    /// The probes that have run, in any JVM.
    #[serde(skip)]
    reached: BTreeSet<u32>,
}

/// What a JVM writes as it ends: a bit for each of its probes, in Base64.
#[derive(Deserialize)]
struct Reach {
    jvm: String,
    reached: String,
}

#[derive(Debug, Default)]
pub(crate) struct Classes {
    checked: BTreeMap<String, ClassRecord>,
    /// With the reason.
    missed: BTreeMap<(Owner, String), String>,
    knows_what_ran: bool,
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

    /// `probes` is the JVM, and the place of the class's first probe in that one's table.
    pub fn with_usage(self, methods: Vec<MethodUsage>, probes: Option<(String, u32)>) -> Self {
        Self { methods, probes, ..self }
    }

    pub(crate) fn has_reached(&self, probe: Option<u32>) -> bool {
        probe.is_some_and(|probe| self.reached.contains(&probe))
    }

    fn note_reach(&mut self, by_jvm: &BTreeMap<String, Vec<u8>>) {
        let Some((bits, first)) = self.probes.as_ref().and_then(|(jvm, first)| Some((by_jvm.get(jvm)?, *first))) else {
            return;
        };
        let is_set = |bit: u32| bits.get(bit as usize / 8).is_some_and(|byte| byte >> (bit % 8) & 1 == 1);
        let all = self.marks.iter().filter_map(|it| it.probe).chain(self.methods.iter().filter_map(|it| it.probe));
        self.reached = all.filter(|&probe| is_set(first.saturating_add(probe))).collect();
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
        let (mut records, mut by_jvm) = (Vec::new(), BTreeMap::new());
        for line in file.split(b'\n') {
            let line = line?;
            match serde_json::from_slice(&line) {
                Ok(ClassRecord { class, owner, missed: Some(why), .. }) => {
                    drop(self.missed.insert((owner, class), why))
                }
                Ok(record) => records.push(record),
                Err(_) => {
                    let reach = serde_json::from_slice::<Reach>(&line).ok();
                    by_jvm.extend(reach.and_then(|it| Some((it.jvm, BASE64_STANDARD.decode(it.reached).ok()?))));
                }
            }
        }
        self.knows_what_ran |= !by_jvm.is_empty();
        for mut record in records {
            record.marks.sort_by(|a, b| (&a.message, a.line).cmp(&(&b.message, b.line)));
            record.note_reach(&by_jvm);
            self.add(record);
        }
        Ok(())
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.checked.into_values().for_each(|record| self.add(record));
        self.missed.extend(other.missed);
        self.knows_what_ran |= other.knows_what_ran;
    }

    /// A class of the program's may be a library in another module's tests.
    fn add(&mut self, mut record: ClassRecord) {
        match self.checked.get_mut(&record.class) {
            Some(known) if known.owner < record.owner => {}
            known => {
                record
                    .reached
                    .extend(known.filter(|it| it.checks == record.checks).into_iter().flat_map(|it| &it.reached));
                self.checked.insert(record.class.clone(), record);
            }
        }
    }

    pub(crate) fn knows_what_ran(&self) -> bool {
        self.knows_what_ran
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &ClassRecord> {
        self.checked.values()
    }

    /// Of those with its message, the nearest to its line.
    pub(crate) fn mark_of(&self, check: &Check) -> Option<(&ClassRecord, &LineMark)> {
        let class = self.checked.get(&check.site.class)?;
        let line = check.site.line.unwrap_or(0);
        let next = class.marks.partition_point(|it| (&it.message, it.line.into()) < (&check.message, line));
        let near = class.marks[next.saturating_sub(1)..].iter().take(2).filter(|it| it.message == check.message);
        Some((class, near.min_by_key(|it| line.abs_diff(it.line.into()))?))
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
