//! Writes files so that a refused run changes none, and a killed one leaves each wholly old or wholly new.
//!
//! Each file is written beside its destination, which proves that the place can be written, and all are renamed at
//! the end. A draft's name tells which file it is for, so the next run can clear away what a killed one left. A file
//! that already has the right contents is left alone, and so keeps its time.

use std::fs::{self, File, Permissions};
use std::hash::BuildHasher;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tempfile::{NamedTempFile, TempPath};
use xxhash_rust::xxh3::xxh3_64;

use super::lock::{FolderLock, RETRY_INTERVAL};
use super::record::{self, Record, digest_of_file};
use crate::error::{Error, Result, shown};
use crate::own_files::{DRAFT_PREFIX, DRAFT_SUFFIX, is_draft};
use crate::session::{Observer, Session, go_on};
use crate::summary::Warning;

/// Dropped without [`Self::commit`], it removes its drafts and the folders that it made.
#[derive(Default)]
pub(crate) struct Transaction {
    pending: Mutex<Pending>,
    /// With `-o`, the real paths of the input files, which must not change.
    pub(super) protected: FxHashSet<PathBuf>,
    /// The real path of an output folder that is to mirror the inputs. A link in it is replaced, and not followed.
    pub(super) mirror: Option<PathBuf>,
}

#[derive(Default)]
struct Pending {
    drafts: Vec<(TempPath, Destination)>,
    /// Each with its real path.
    folders_used: FxHashMap<PathBuf, PathBuf>,
    folders_made: Vec<PathBuf>,
    /// What the names of the drafts start with, for every file of the output.
    prefixes: FxHashSet<PathBuf>,
    locks: Vec<FolderLock>,
    written: Record,
}

enum Destination {
    File(PathBuf),
    /// Such as `/dev/stdout`, which must be written to and not replaced.
    Device(PathBuf),
}

pub(super) struct Draft {
    pub(super) file: NamedTempFile,
    destination: Destination,
}

/// Replaces one file.
pub fn write_file(path: &Path, contents: &[u8], observer: &dyn Observer) -> Result<()> {
    let transaction = Transaction::default();
    transaction.lock_beside(path, observer)?;
    transaction.write(path, None, contents)?;
    transaction.pending().place_drafts()
}

/// Replaces all of `files`, or none.
pub fn write_files<'f>(mut files: impl Iterator<Item = (&'f Path, &'f [u8])>) -> Result<()> {
    let transaction = Transaction::default();
    files.try_for_each(|(path, contents)| transaction.write(path, None, contents))?;
    transaction.pending().place_drafts()
}

impl Session<'_> {
    /// Fills a folder with `files`, each by its path below it, and removes those of an earlier call that are not among them.
    pub fn write_folder(&self, folder: &Path, files: impl Iterator<Item = (String, Vec<u8>)>) -> Result<()> {
        let mut transaction = Transaction::default();
        transaction.lock(folder, self.observer)?;
        transaction.mirror = folder.canonicalize().ok();
        for (below, contents) in files {
            go_on(self.observer)?;
            transaction.write(&folder.join(below), None, &contents)?;
        }
        transaction.commit(self)
    }
}

impl Transaction {
    /// Makes the folder, and waits until no other run writes there.
    pub(super) fn lock(&self, folder: &Path, observer: &dyn Observer) -> Result<()> {
        for attempt in 0_u64.. {
            let mut pending = self.pending();
            pending.make_folder(folder).map_err(Error::writing(folder))?;
            match FolderLock::try_take(folder) {
                Ok(None) if attempt == 0 => observer.wait_for(folder),
                Ok(None) => {}
                // If the run has to write there, that will fail and name the file.
                taken => {
                    pending.locks.extend(taken.ok().flatten());
                    break;
                }
            }
            go_on(observer)?;
            std::thread::sleep(RETRY_INTERVAL);
        }
        Ok(())
    }

    /// Locks the folder of a file.
    pub(super) fn lock_beside(&self, file: &Path, observer: &dyn Observer) -> Result<()> {
        let folder = std::path::absolute(file).map_err(Error::writing(file))?.with_file_name("");
        if file.exists() && !file.is_file() {
            return Ok(());
        }
        self.pending().make_folder(&folder).map_err(Error::writing(file))?;
        self.lock(&folder, observer)
    }

    /// The new file gets the permissions of `model`, or else those of the file that it replaces.
    pub(super) fn write(&self, path: &Path, model: Option<&Path>, contents: &[u8]) -> Result<()> {
        let destination = self.locate(path)?;
        if self.note(&destination, model, xxh3_64(contents), contents.len() as u64) {
            return Ok(());
        }
        let mut draft = Draft::open(destination, model).map_err(Error::writing(path))?;
        draft.file.write_all(contents).map_err(Error::writing(path))?;
        self.pending().drafts.push((draft.file.into_temp_path(), draft.destination));
        Ok(())
    }

    pub(super) fn copy(&self, from: &Path, to: &Path) -> Result<()> {
        let mut source = File::open(from).map_err(Error::reading(from))?;
        let mut draft = self.draft(to, from)?;
        io::copy(&mut source, draft.file.as_file_mut()).map_err(Error::writing(to))?;
        self.add(draft, from)
    }

    /// For a file that is too large to hold. It counts once it is [added](Self::add).
    pub(super) fn draft(&self, path: &Path, model: &Path) -> Result<Draft> {
        Draft::open(self.locate(path)?, Some(model)).map_err(Error::writing(path))
    }

    pub(super) fn add(&self, Draft { file, destination }: Draft, model: &Path) -> Result<()> {
        let measure = || Ok((digest_of_file(file.path())?, file.as_file().metadata()?.len()));
        let (digest, size) = measure().map_err(Error::writing(file.path()))?;
        if !self.note(&destination, Some(model), digest, size) {
            self.pending().drafts.push((file.into_temp_path(), destination));
        }
        Ok(())
    }

    pub(super) fn make_folder(&self, path: &Path) -> Result<()> {
        let mut pending = self.pending();
        let real = pending.use_folder(path).map_err(Error::writing(path))?;
        self.below_mirror(&real).into_iter().for_each(|below| pending.written.add(below, None));
        Ok(())
    }

    /// Past its start it cannot be stopped, so that the output is never a mix.
    pub(crate) fn commit(self, session: &Session) -> Result<()> {
        go_on(session.observer)?;
        let mut pending = self.pending();
        let Some(folder) = &self.mirror else { return pending.place_drafts() };
        let file = record::path_for(folder);
        let (earlier, current) = (Record::read(&file), std::mem::take(&mut pending.written));
        let keep = |record: &Record| {
            if let Err(why) = record.write(&file) {
                session.summary.warn(Warning::NoRecord { file: shown(&file), why: why.to_string() });
            }
        };
        if earlier != current {
            keep(&earlier.merged_with(&current));
        }
        pending.place_drafts()?;
        if earlier != current {
            let removed = earlier.remove_stale(&current, folder, |path| self.protected.contains(path));
            session.summary.tally().removed += removed.map_err(Error::writing(folder))?;
            keep(&current);
        }
        let leftovers = current.leftovers(folder, |path| self.protected.contains(path));
        session.summary.tally().warnings.extend(leftovers);
        Ok(())
    }

    fn locate(&self, path: &Path) -> Result<Destination> {
        let real = || {
            let absolute = std::path::absolute(path)?;
            let (folder, name) = absolute.parent().zip(absolute.file_name()).ok_or(ErrorKind::IsADirectory)?;
            let own = self.pending().use_folder(folder)?.join(name);
            let is_followed = |target: &PathBuf| self.mirror.is_none() && !self.protected.contains(target);
            Ok(own.is_symlink().then(|| own.canonicalize().ok().filter(is_followed)).flatten().unwrap_or(own))
        };
        match fs::metadata(path) {
            Ok(old) if old.is_dir() => Err(Error::writing(path)(ErrorKind::IsADirectory.into())),
            Ok(old) if !old.is_file() => Ok(Destination::Device(path.into())),
            _ => match real().map_err(Error::writing(path))? {
                real if self.protected.contains(&real) => {
                    Err(Error::LinkedOutput { output: shown(path), input: shown(&real) })
                }
                real => Ok(Destination::File(real)),
            },
        }
    }

    /// Notes that the output has this file, and tells whether it is there already.
    fn note(&self, destination: &Destination, model: Option<&Path>, digest: u64, size: u64) -> bool {
        let Destination::File(path) = destination else { return false };
        let mut pending = self.pending();
        pending.prefixes.insert(path.with_file_name(draft_prefix(path)));
        self.below_mirror(path).into_iter().for_each(|below| pending.written.add(below, Some(digest)));
        drop(pending);
        fs::symlink_metadata(path).is_ok_and(|old| {
            old.is_file()
                && old.len() == size
                && model.and_then(permissions_of).is_none_or(|wanted| wanted == old.permissions())
                && digest_of_file(path).ok() == Some(digest)
        })
    }

    fn below_mirror<'p>(&self, real: &'p Path) -> Option<&'p Path> {
        real.strip_prefix(self.mirror.as_ref()?).ok().filter(|below| below.file_name().is_some())
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Draft {
    fn open(destination: Destination, model: Option<&Path>) -> io::Result<Self> {
        let Destination::File(path) = &destination else {
            return Ok(Self { file: NamedTempFile::new()?, destination });
        };
        let file = tempfile::Builder::new()
            .prefix(&draft_prefix(path))
            .suffix(DRAFT_SUFFIX)
            .make_in(path.with_file_name(""), |draft| File::create_new(draft))?;
        if let Some(permissions) = model.and_then(permissions_of).or_else(|| permissions_of(path)) {
            // Some file systems have no permissions.
            _ = file.as_file().set_permissions(permissions);
        }
        Ok(Self { file, destination })
    }
}

impl Pending {
    /// Makes it if need be, and gives its real path.
    fn use_folder(&mut self, folder: &Path) -> io::Result<PathBuf> {
        if !self.folders_used.contains_key(folder) {
            self.make_folder(folder)?;
            self.folders_used.insert(folder.into(), folder.canonicalize()?);
        }
        Ok(self.folders_used[folder].clone())
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing = folder.ancestors().take_while(|path| !path.as_os_str().is_empty() && !path.exists());
        self.folders_made.extend(Vec::from_iter(missing).into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(folder).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => io::Error::other(format!("{} is not a folder", shown(folder))),
            _ => error,
        })
    }

    fn place_drafts(&mut self) -> Result<()> {
        for (draft, destination) in self.drafts.drain(..) {
            match &destination {
                Destination::File(path) => replace(draft, path).map_err(Error::writing(path))?,
                Destination::Device(path) => {
                    fs::read(&draft).and_then(|it| fs::write(path, it)).map_err(Error::writing(path))?
                }
            }
        }
        self.folders_made.clear();
        let folders = FxHashSet::from_iter(self.prefixes.iter().filter_map(|prefix| prefix.parent()));
        folders.into_iter().for_each(|folder| clear_old_drafts(folder, &self.prefixes));
        Ok(())
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.drafts.clear();
        // Once the lock is gone, another run may be using these folders, so those below it go first.
        self.folders_made.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
        self.locks.clear();
        self.folders_made.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// Windows renames no file over one that is open, as it is for a moment in a virus scanner, or for good in a JVM.
fn replace(mut draft: TempPath, path: &Path) -> io::Result<()> {
    const ATTEMPTS: u32 = 150;
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for _ in 0..ATTEMPTS {
        let Err(failure) = draft.persist(path) else { return Ok(()) };
        if !cfg!(windows) || !matches!(failure.error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) {
            return Err(failure.error);
        }
        draft = failure.path;
        std::thread::sleep(RETRY_INTERVAL);
    }
    Err(io::Error::other("it is read-only, or another process holds it open; stop the JVM that uses it"))
}

fn permissions_of(path: &Path) -> Option<Permissions> {
    fs::metadata(path).ok().map(|it| it.permissions())
}

/// A hash, since the file's own name may already be as long as a name can be.
fn draft_prefix(path: &Path) -> String {
    format!("{DRAFT_PREFIX}{:016x}-", FxBuildHasher.hash_one(path.file_name()))
}

/// Drafts for other files may belong to a run that has locked a folder above or below.
fn clear_old_drafts(folder: &Path, prefixes: &FxHashSet<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_draft(&name) && name.rfind('-').is_some_and(|dash| prefixes.contains(&folder.join(&name[..=dash]))) {
            _ = fs::remove_file(entry.path());
        }
    }
}
