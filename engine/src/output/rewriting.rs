//! Writes each input to its destination with some classes replaced.

use std::path::{Path, PathBuf};

use nullrtc_jar::{JarError, JarWriter, Signatures};

use super::destination::Output;
use super::transaction::Transaction;
use crate::error::{Error, Result, shown};
use crate::store::{Archive, Form, Input};
use crate::walk::{InputClass, Walk};

/// Drafts the output. `change` gives the new bytes of a class, or `None` to keep it.
pub(crate) fn rewrite<'s, State>(
    walk: &Walk<'s>,
    output: Output,
    mut transaction: Transaction,
    start: impl Fn() -> State + Sync,
    change: impl Fn(&mut State, &InputClass<'_, 's>) -> Result<Option<Vec<u8>>> + Sync,
) -> Result<Transaction> {
    let inputs = &walk.store.inputs;
    let destinations = output.destinations(inputs)?;
    let in_place =
        inputs.iter().zip(&destinations).map(|(input, it)| Ok(output.path.is_none() || is_itself(input, it)?));
    let in_place = in_place.collect::<Result<Vec<_>>>()?;
    if let Some(path) = output.path {
        let copied = inputs.iter().zip(&in_place).filter(|(_, is_in_place)| !**is_in_place);
        transaction.protected = copied.flat_map(|(input, _)| input.real_files()).collect();
        if let ([Input { form: Form::Class { .. } | Form::Jar { .. }, .. }], [file]) = (&inputs[..], &destinations[..])
        {
            transaction.lock_beside(file, walk.session.observer)?;
        } else {
            transaction.lock(path, walk.session.observer)?;
            transaction.mirror = path.canonicalize().ok().filter(|_| !in_place.contains(&true));
        }
    }
    for ((input, destination), is_in_place) in inputs.iter().zip(&destinations).zip(in_place) {
        let job = Job { walk, transaction: &transaction, input, destination, is_in_place };
        match &input.form {
            Form::Jar { archive, .. } => job.rewrite_jar(archive, output.strip_signatures, &start, &change)?,
            Form::Class { .. } | Form::Folder { .. } => job.rewrite_files(&start, &change)?,
        }
    }
    Ok(transaction)
}

/// Whether `-o` spells out the input itself. A link to it does not: nobody sees from its name that the input changes.
fn is_itself(input: &Input, destination: &Path) -> Result<bool> {
    let destination = &PathBuf::from_iter(destination.components());
    let is_same = destination.canonicalize().ok() == input.absolute.canonicalize().ok();
    if is_same && destination.is_symlink() && destination.is_dir() {
        return Err(Error::LinkedOutput { output: shown(destination), input: shown(&input.absolute) });
    }
    Ok(is_same && (!destination.is_symlink() || std::path::absolute(destination).is_ok_and(|it| it == input.absolute)))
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
                Some(bytes) => transaction.write(&to, Some(&from), bytes),
                None => transaction.copy(&from, &to),
            }
        };
        self.walk.entries(input, start, write, |_, ()| Ok(()))
    }

    fn rewrite_jar<State>(
        &self,
        archive: &Archive,
        strips: bool,
        start: impl Fn() -> State + Sync,
        change: impl Fn(&mut State, &InputClass<'_, 's>) -> Result<Option<Vec<u8>>> + Sync,
    ) -> Result<()> {
        let failed = |error: JarError| match error {
            JarError::Write(cause) => Error::writing(self.destination)(cause),
            _ => Error::read(&archive.label, error),
        };
        let is_sealed = !strips && archive.jar.is_signed();
        let mut draft = self.transaction.draft(self.destination, &self.input.absolute)?;
        let signatures = if strips { Signatures::Strip } else { Signatures::Keep };
        let mut writer = JarWriter::new(&archive.jar, draft.file.as_file_mut(), signatures).map_err(failed)?;

        let pack = |state: &mut State, entry, class: Option<&InputClass<'_, 's>>| {
            let Some(class) = class else { return Ok(None) };
            match change(state, class)? {
                Some(_) if is_sealed => {
                    Err(Error::Signed { jar: archive.label.clone(), entry: archive.jar.name(entry).into() })
                }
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
            self.transaction.add(draft, &self.input.absolute)?;
        } else if !self.is_in_place {
            self.transaction.copy(&self.input.absolute, self.destination)?;
        }
        Ok(())
    }
}
