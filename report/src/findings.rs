//! What any number of logs hold. The order of logs and lines changes no output.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, BufRead};

use crate::baseline::Baseline;
use crate::classes::Classes;
use crate::finding::{Circumstances, Finding, Owner};
use crate::log::{self, CutOffLine, LogError};

#[derive(Debug, Default)]
pub struct Findings {
    pub(crate) distinct: BTreeMap<Finding, Circumstances>,
    /// How many records were cut off. Each was a violation.
    pub(crate) cut_off: usize,
    /// Known only of runs under the agent.
    pub(crate) classes: Option<Classes>,
}

impl Findings {
    /// Merges in one log, which messages call `name`. Returns a warning for each record that is cut off.
    pub fn read_log(&mut self, name: &str, log: impl BufRead) -> Result<Vec<CutOffLine>, LogError> {
        let cut_off = log::read(name, log, |finding, circumstances| match self.distinct.entry(finding) {
            Entry::Occupied(known) if *known.get() <= circumstances => {}
            Entry::Occupied(mut known) => drop(known.insert(circumstances)),
            Entry::Vacant(new) => drop(new.insert(circumstances)),
        })?;
        self.cut_off += cut_off.len();
        Ok(cut_off)
    }

    /// Merges in the file that the agent writes beside a log.
    pub fn read_classes(&mut self, file: impl BufRead) -> io::Result<()> {
        self.classes.get_or_insert_default().read(file)
    }

    /// Every finding of `owners`.
    pub fn baseline(&self, owners: &[Owner]) -> Baseline {
        Baseline(self.of(owners).map(Finding::baseline_entry).collect())
    }

    pub(crate) fn of(&self, owners: &[Owner]) -> impl Iterator<Item = &Finding> {
        self.distinct.iter().filter(|(_, it)| owners.contains(&it.owner)).map(|(finding, _)| finding)
    }

    /// Whether a class of the program's own is known to have had checks.
    pub fn had_checks_in_force(&self) -> bool {
        self.classes.as_ref().is_some_and(Classes::has_own_checks)
    }
}
