//! Writes each input to its destination with some classes replaced.

use std::io::Write;
use std::path::{Path, PathBuf};

use miette::{Report, Result, miette};
use nullrtc_jar::{JarError, JarWriter, Signatures};
use walkdir::WalkDir;

use crate::store::{Archive, Form, Input, shown};
use crate::summary::classes_were;
use crate::transaction::{Transaction, cannot_write};
use crate::walk::{InputClass, Walk};

/// Drafts the output. `change` gives the new bytes of a class, or `None` to keep it.
pub(crate) fn rewrite<'s, State>(
    walk: &Walk<'s>,
    output: Option<&Path>,
    start: impl Fn() -> State + Sync,
    change: impl Fn(&mut State, &InputClass<'_, 's>) -> Result<Option<Vec<u8>>> + Sync,
) -> Result<Transaction> {
    let transaction = Transaction::default();
    for (input, destination) in walk.store.inputs.iter().zip(destinations(&walk.store.inputs, output)?) {
        let is_in_place = destination.canonicalize().ok() == input.absolute.canonicalize().ok();
        let job = Job { walk, transaction: &transaction, input, destination: &destination, is_in_place };
        match &input.form {
            Form::Jar { archive, .. } => job.rewrite_jar(archive, &start, &change)?,
            Form::Class { .. } | Form::Folder { .. } => job.rewrite_files(&start, &change)?,
        }
    }
    Ok(transaction)
}

/// An entry's name has no say in these.
fn destinations(inputs: &[Input], output: Option<&Path>) -> Result<Vec<PathBuf>> {
    let Some(output) = output else { return Ok(inputs.iter().map(|input| input.absolute.clone()).collect()) };
    let names_a_folder = output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
    let ends_in = |extensions: &[&str]| output.extension().is_some_and(|own| extensions.iter().any(|it| own == *it));
    if let [input] = inputs
        && !matches!(input.form, Form::Folder { .. })
        && !names_a_folder
    {
        let (is_class, help) = (matches!(input.form, Form::Class { .. }), "nullrtc neither packs nor unpacks jars");
        return match is_class {
            true if ends_in(&["jar", "war"]) => Err(miette!(help = help, "{} would be a class file", shown(output))),
            false if ends_in(&["class"]) => Err(miette!(help = help, "{} would be a jar", shown(output))),
            _ => Ok(vec![output.into()]),
        };
    }
    if !names_a_folder && ends_in(&["class", "jar", "war"]) {
        let help = "a folder, or several inputs, are written to a folder; nullrtc neither packs nor merges jars";
        return Err(miette!(help = help, "{} would be a folder", shown(output)));
    }
    if let [Input { form: Form::Folder { .. }, .. }] = inputs {
        return Ok(vec![output.into()]);
    }
    let mut claimed = rustc_hash::FxHashMap::default();
    let destinations = inputs.iter().map(|input| {
        let destination = output.join(input.absolute.file_name().unwrap_or_default());
        let Some(first) = claimed.insert(destination.clone(), &input.absolute) else { return Ok(destination) };
        let (first, second, both) = (shown(first), shown(&input.absolute), shown(&destination));
        Err(miette!(help = "instrument them one at a time", "{first} and {second} would both be written to {both}"))
    });
    destinations.collect()
}

struct Job<'a, 's> {
    walk: &'a Walk<'s>,
    transaction: &'a Transaction,
    input: &'s Input,
    destination: &'a Path,
    is_in_place: bool,
}

impl<'s> Job<'_, 's> {
    fn rewrite_files<State>(
        &self,
        start: impl Fn() -> State + Sync,
        change: impl Fn(&mut State, &InputClass<'_, 's>) -> Result<Option<Vec<u8>>> + Sync,
    ) -> Result<()> {
        let Self { transaction, input, destination, .. } = *self;
        if let Form::Folder { .. } = input.form {
            self.warn_of_leftovers();
            transaction.make_folder(destination)?;
        }
        let write = |state: &mut State, entry: usize, class: Option<&InputClass<'_, 's>>| {
            let changed = class.map(|class| change(state, class)).transpose()?.flatten();
            if changed.is_none() && self.is_in_place {
                return Ok(());
            }
            let (from, to) = match &input.form {
                Form::Folder { entries } if entries[entry].is_folder => {
                    return transaction.make_folder(&destination.join(&entries[entry].relative));
                }
                Form::Folder { entries } => {
                    (input.absolute.join(&entries[entry].relative), destination.join(&entries[entry].relative))
                }
                _ => (input.absolute.clone(), destination.into()),
            };
            match changed.as_deref().or(class.map(|class| class.file.bytes())) {
                Some(bytes) => transaction.write(&to, Some(&from), |file| file.write_all(bytes)),
                None => transaction.copy(&from, &to),
            }
        };
        self.walk.entries(input, start, write, |_, ()| Ok(()))
    }

    /// A class whose source was deleted stays in the output of an earlier run, since no file of the user's is removed.
    fn warn_of_leftovers(&self) {
        let Some(folder) = self.destination.canonicalize().ok().filter(|_| !self.is_in_place) else { return };
        let files = WalkDir::new(&folder).sort_by_file_name().into_iter();
        let mut leftovers = files.filter_entry(|file| file.path() != self.input.absolute).flatten().filter(|file| {
            file.path().extension().is_some_and(|extension| extension == "class")
                && file.path().strip_prefix(&folder).is_ok_and(|below| !self.input.absolute.join(below).exists())
        });
        let Some(first) = leftovers.next() else { return };
        let (count, folder, first) = (classes_were(1 + leftovers.count()), shown(&folder), shown(first.path()));
        let warning = format!("{count} left in {folder} from before and not in the input, such as {first}");
        self.walk.summary.tally().warnings.insert(warning);
    }

    fn rewrite_jar<State>(
        &self,
        archive: &Archive,
        start: impl Fn() -> State + Sync,
        change: impl Fn(&mut State, &InputClass<'_, 's>) -> Result<Option<Vec<u8>>> + Sync,
    ) -> Result<()> {
        let failed = |error: JarError| match error {
            JarError::Write(cause) => Report::from_err(cause).wrap_err(cannot_write(self.destination)),
            _ => Report::new(error).wrap_err(archive.cannot_read()),
        };
        let strips = self.walk.settings.strip_signatures;
        let is_sealed = !strips && archive.jar.is_signed();
        let mut draft = self.transaction.draft(self.destination, Some(&self.input.absolute))?;
        let signatures = if strips { Signatures::Strip } else { Signatures::Keep };
        let mut writer = JarWriter::new(&archive.jar, draft.file(), signatures).map_err(failed)?;

        let pack = |state: &mut State, entry, class: Option<&InputClass<'_, 's>>| {
            let Some(class) = class else { return Ok(None) };
            match change(state, class)? {
                Some(_) if is_sealed => Err(signed(archive, entry)),
                changed => Ok(changed.map(|bytes| archive.jar.pack(entry, &bytes))),
            }
        };
        let mut has_changed = false;
        self.walk.entries(self.input, start, pack, |entry, packed| {
            has_changed |= packed.is_some();
            writer.write(entry, packed).map_err(failed)
        })?;

        if has_changed {
            writer.finish().map_err(failed)?;
            self.transaction.add(draft);
        } else if !self.is_in_place {
            self.transaction.copy(&self.input.absolute, self.destination)?;
        }
        Ok(())
    }
}

fn signed(archive: &Archive, entry: usize) -> Report {
    miette!(
        code = "nullrtc::jar::signed",
        help = "pass --strip-signatures and sign the result again, or instrument before signing",
        "{} is signed, and {} would change",
        archive.label,
        archive.jar.name(entry)
    )
}
