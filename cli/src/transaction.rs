//! Writes files so that a refused run changes none, and a killed one leaves each wholly old or wholly new.
//!
//! Each file is written beside its destination, which proves that the place can be written, and all are renamed at
//! the end. A draft's name tells which file it is for, so the next run can clear away what a killed one left.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use miette::{IntoDiagnostic, Result, WrapErr};
use rustc_hash::{FxBuildHasher, FxHashSet};
use tempfile::{NamedTempFile, TempPath};

use crate::store::shown;

const DRAFT_PREFIX: &str = ".nullrtc-";
const DRAFT_SUFFIX: &str = ".tmp";

/// Dropped without [`Self::commit`], it removes its drafts and the folders that it made.
#[derive(Default)]
pub(crate) struct Transaction(Mutex<Pending>);

#[derive(Default)]
struct Pending {
    drafts: Vec<(TempPath, Destination)>,
    folders_used: FxHashSet<PathBuf>,
    folders_made: Vec<PathBuf>,
}

enum Destination {
    File(PathBuf),
    /// Such as `/dev/stdout`, which must be written to and not replaced.
    Device(PathBuf),
}

pub(crate) struct Draft {
    file: NamedTempFile,
    destination: Destination,
}

/// Replaces one file.
pub(crate) fn write_file(path: &Path, contents: &[u8]) -> Result<()> {
    let transaction = Transaction::default();
    transaction.write(path, None, |file| file.write_all(contents))?;
    transaction.commit()
}

pub(crate) fn is_draft(file_name: &OsStr) -> bool {
    file_name.to_str().is_some_and(|name| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX))
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

impl Transaction {
    /// The new file gets the permissions of `model`, or else those of the file that it replaces.
    pub(crate) fn draft(&self, path: &Path, model: Option<&Path>) -> Result<Draft> {
        self.open_draft(path, model).into_diagnostic().wrap_err_with(|| cannot_write(path))
    }

    pub(crate) fn add(&self, draft: Draft) {
        self.pending().drafts.push((draft.file.into_temp_path(), draft.destination));
    }

    pub(crate) fn write(
        &self,
        path: &Path,
        model: Option<&Path>,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        let mut draft = self.draft(path, model)?;
        fill(draft.file.as_file_mut()).into_diagnostic().wrap_err_with(|| cannot_write(path))?;
        self.add(draft);
        Ok(())
    }

    pub(crate) fn copy(&self, from: &Path, to: &Path) -> Result<()> {
        let mut source = File::open(from).into_diagnostic().wrap_err_with(|| crate::store::cannot_read(from))?;
        self.write(to, Some(from), |file| io::copy(&mut source, file).map(drop))
    }

    pub(crate) fn make_folder(&self, path: &Path) -> Result<()> {
        self.pending().use_folder(path).into_diagnostic().wrap_err_with(|| cannot_write(path))
    }

    pub(crate) fn commit(self) -> Result<()> {
        let mut pending = self.pending();
        let mut prefixes = FxHashSet::default();
        for (draft, destination) in pending.drafts.drain(..) {
            let (Destination::File(path) | Destination::Device(path)) = &destination;
            let placed = match &destination {
                Destination::File(path) => draft.persist(path).map_err(|error| error.error),
                Destination::Device(path) => fs::read(&draft).and_then(|contents| fs::write(path, contents)),
            };
            placed.into_diagnostic().wrap_err_with(|| cannot_write(path))?;
            prefixes.insert(path.with_file_name(draft_prefix(path)));
        }
        pending.folders_made.clear();
        pending.folders_used.iter().for_each(|folder| clear_old_drafts(folder, &prefixes));
        Ok(())
    }

    fn open_draft(&self, path: &Path, model: Option<&Path>) -> io::Result<Draft> {
        let old = fs::metadata(path).ok();
        let path = match &old {
            Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(old) if !old.is_file() => {
                return Ok(Draft { file: NamedTempFile::new()?, destination: Destination::Device(path.into()) });
            }
            Some(_) if path.is_symlink() => path.canonicalize()?,
            _ => std::path::absolute(path)?,
        };
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        self.pending().use_folder(folder)?;
        let file = tempfile::Builder::new()
            .prefix(&draft_prefix(&path))
            .suffix(DRAFT_SUFFIX)
            .make_in(folder, |draft| File::create_new(draft))?;
        if let Some(model) = model.and_then(|model| fs::metadata(model).ok()).or(old) {
            // Some file systems have no permissions.
            let _ = file.as_file().set_permissions(model.permissions());
        }
        Ok(Draft { file, destination: Destination::File(path) })
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Draft {
    pub(crate) fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }
}

impl Pending {
    fn use_folder(&mut self, folder: &Path) -> io::Result<()> {
        if self.folders_used.contains(folder) {
            return Ok(());
        }
        let missing = folder.ancestors().take_while(|path| !path.as_os_str().is_empty() && !path.exists());
        self.folders_made.extend(Vec::from_iter(missing).into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(folder).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => io::Error::other(format!("{} is not a folder", shown(folder))),
            _ => error,
        })?;
        self.folders_used.insert(folder.into());
        Ok(())
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.drafts.clear();
        self.folders_made.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// A hash, since the file's own name may already be as long as a name can be.
fn draft_prefix(path: &Path) -> String {
    format!("{DRAFT_PREFIX}{:016x}-", FxBuildHasher.hash_one(path.file_name()))
}

/// Drafts for other files may belong to a run that is still going.
fn clear_old_drafts(folder: &Path, prefixes: &FxHashSet<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| is_draft(&entry.file_name())) {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.rfind('-').is_some_and(|dash| prefixes.contains(&folder.join(&name[..=dash]))) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
