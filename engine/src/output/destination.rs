//! Where each input is written.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::transaction::Transaction;
use crate::error::{Error, Result, shown};
use crate::session::Session;
use crate::store::{Form, Input};

#[derive(Clone, Copy)]
pub struct Output<'a> {
    /// Of the same form as one input, or a folder for several. Without one, each input is changed in place.
    pub path: Option<&'a Path>,
    /// Whether a signed jar loses its signature, and is not refused.
    pub strip_signatures: bool,
}

impl Output<'_> {
    /// What is changed in place is locked before it is read.
    pub(crate) fn begin(self, inputs: &[PathBuf], session: &Session) -> Result<Transaction> {
        let transaction = Transaction::default();
        let in_place = inputs.iter().filter(|_| self.path.is_none()).filter_map(|input| input.canonicalize().ok());
        // In one order, so that two runs cannot wait for each other.
        let folders =
            BTreeSet::from_iter(in_place.map(|input| if input.is_dir() { input } else { input.with_file_name("") }));
        folders.iter().take(MOST_LOCKS).try_for_each(|folder| transaction.lock(folder, session.observer))?;
        Ok(transaction)
    }

    /// One for each input.
    pub(super) fn destinations(self, inputs: &[Input]) -> Result<Vec<PathBuf>> {
        let Some(output) = self.path else { return Ok(inputs.iter().map(|input| input.absolute.clone()).collect()) };
        let names_a_folder = output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
        let ends_in =
            |extensions: &[&str]| output.extension().is_some_and(|own| extensions.iter().any(|it| own == *it));
        let misleading = |form| Err(Error::MisleadingOutput { output: shown(output), form });
        match (inputs, names_a_folder) {
            ([Input { form: Form::Class { .. }, .. }], false) if ends_in(&["jar", "war"]) => misleading("a class file"),
            ([Input { form: Form::Jar { .. }, .. }], false) if ends_in(&["class"]) => misleading("a jar"),
            ([Input { form: Form::Class { .. } | Form::Jar { .. }, .. }], false) => Ok(vec![output.into()]),
            (_, false) if ends_in(&["class", "jar", "war"]) => misleading("a folder"),
            ([Input { form: Form::Folder { .. }, .. }], _) => Ok(vec![output.into()]),
            _ => side_by_side(inputs, output),
        }
    }
}

/// Each takes a file descriptor, of which macOS allows 256.
const MOST_LOCKS: usize = 64;

fn side_by_side(inputs: &[Input], folder: &Path) -> Result<Vec<PathBuf>> {
    let mut claimed = FxHashMap::default();
    let destinations = inputs.iter().map(|input| {
        let destination = folder.join(input.absolute.file_name().unwrap_or_default());
        let Some(first) = claimed.insert(destination.clone(), &input.absolute) else { return Ok(destination) };
        Err(Error::SharedOutput { first: shown(first), second: shown(&input.absolute), output: shown(&destination) })
    });
    destinations.collect()
}
