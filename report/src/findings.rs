//! What any number of logs hold. The order of logs and lines changes no output.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead};

use crate::classes::Classes;
use crate::crash::Crash;
use crate::log::{self, CutOffLine, Line, LogError};
use crate::losses::{Loss, of_lost_file};
use crate::record::Record;

#[derive(Debug, Default)]
pub struct Findings {
    /// Each with the places of the modules whose tests met it.
    pub(crate) records: BTreeMap<Record, Vec<usize>>,
    pub(crate) crashes: BTreeSet<Crash>,
    /// How many records were cut off. Each was a violation.
    pub(crate) cut_off: usize,
    losses: BTreeSet<Loss>,
    /// Known only of runs under the agent.
    pub(crate) classes: Option<Classes>,
}

impl Findings {
    /// Those of a whole build, in the order of its modules.
    pub fn of_modules(modules: Vec<Self>) -> Self {
        let mut all = Self::default();
        for (place, Self { records, crashes, cut_off, losses, classes }) in modules.into_iter().enumerate() {
            records.into_keys().for_each(|record| all.records.entry(record).or_default().push(place));
            all.crashes.extend(crashes);
            all.cut_off += cut_off;
            all.losses.extend(losses);
            classes.into_iter().for_each(|classes| all.classes.get_or_insert_default().merge(classes));
        }
        all
    }

    /// Merges in one log, which messages call `name`. Returns a warning for each record that is cut off.
    pub fn read_log(&mut self, name: &str, log: impl BufRead) -> Result<Vec<CutOffLine>, LogError> {
        let cut_off = log::read(name, log, |line| match line {
            Line::Violation(record) => self.records.extend(record.map(|it| (*it, vec![0]))),
            Line::Crash(crash) => drop(self.crashes.insert(*crash)),
            Line::Loss(loss) => drop(self.losses.insert(loss)),
        })?;
        self.cut_off += cut_off.len();
        Ok(cut_off)
    }

    /// Merges in the file that the agent writes beside a log.
    pub fn read_classes(&mut self, file: impl BufRead) -> io::Result<()> {
        self.classes.get_or_insert_default().read(file)
    }

    /// Merges in the file by which a JVM says that it could not write a log.
    pub fn read_losses(&mut self, name: &str, text: &str) {
        self.losses.extend(of_lost_file(name, text));
    }

    /// Why findings may be missing, and whose.
    pub(crate) fn losses(&self) -> Vec<Loss> {
        let said = self.losses.iter().map(|Loss { why, owner }| Loss { why: why.clone(), owner: *owner });
        said.chain(self.classes.iter().flat_map(Classes::losses)).collect()
    }

    /// Whether a class of the program's own is known to have had checks.
    pub fn had_checks_in_force(&self) -> bool {
        self.classes.as_ref().is_some_and(Classes::has_own_checks)
    }
}
