//! The list of the files that runs have written to an output folder, by which a later run removes the stale ones.
//!
//! It lies beside the folder, as `.NAME.nullrtc`, so that a jar made from the folder holds nothing extra. It has a
//! digest of each file, since one that someone has replaced is no longer ours to remove.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3Default;

use crate::error::shown;
use crate::own_files::RECORD_SUFFIX;
use crate::summary::Warning;

/// By the path below the folder. A run that is killed leaves a file old or new, so there may be two digests. A folder
/// has none.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Record(BTreeMap<PathBuf, BTreeSet<u64>>);

pub(super) fn path_for(folder: &Path) -> PathBuf {
    folder.with_file_name(format!(".{}{RECORD_SUFFIX}", folder.file_name().unwrap_or_default().display()))
}

pub(super) fn digest_of_file(path: &Path) -> io::Result<u64> {
    let mut digest = Xxh3Default::new();
    io::copy(&mut File::open(path)?, &mut digest).map(|_| digest.digest())
}

impl Record {
    /// One that is missing or damaged lists nothing, and so nothing is removed.
    pub(super) fn read(path: &Path) -> Self {
        Self(fs::read(path).ok().and_then(|text| serde_json::from_slice(&text).ok()).unwrap_or_default())
    }

    pub(super) fn write(&self, path: &Path) -> io::Result<()> {
        // JSON cannot hold a name that is not Unicode.
        let listed: BTreeMap<_, _> =
            self.0.iter().filter_map(|(name, digests)| Some((name.to_str()?, digests))).collect();
        let mut draft = tempfile::Builder::new()
            .prefix(".")
            .suffix(RECORD_SUFFIX)
            .make_in(path.with_file_name(""), |it| File::create_new(it))?;
        draft.write_all(&serde_json::to_vec(&listed)?)?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    }

    pub(super) fn add(&mut self, below: &Path, digest: Option<u64>) {
        self.0.entry(below.into()).or_default().extend(digest);
    }

    pub(super) fn lists(&self, below: &Path) -> bool {
        self.0.contains_key(below)
    }

    pub(super) fn merged_with(&self, other: &Self) -> Self {
        let mut both = self.clone();
        other.0.iter().for_each(|(name, digests)| both.0.entry(name.clone()).or_default().extend(digests));
        both
    }

    /// A warning of the classes in `folder` that no run is known to have written, since they would ship.
    pub(super) fn leftovers(&self, folder: &Path, is_input: impl Fn(&Path) -> bool) -> Option<Warning> {
        let mut leftovers = WalkDir::new(folder).sort_by_file_name().into_iter().flatten().filter(|file| {
            file.path().extension().is_some_and(|extension| extension == "class")
                && !is_input(file.path())
                && file.path().strip_prefix(folder).is_ok_and(|below| !self.lists(below))
        });
        let first = shown(leftovers.next()?.path());
        Some(Warning::Leftovers { count: 1 + leftovers.count(), folder: shown(folder), first })
    }

    /// Removes what this lists and `current` does not, unless it `is_input`. Tells how many files that were.
    pub(super) fn remove_stale(
        &self,
        current: &Self,
        folder: &Path,
        is_input: impl Fn(&Path) -> bool,
    ) -> io::Result<usize> {
        let mut removed = 0;
        // Backwards, so that a folder comes after its contents.
        for (below, digests) in self.0.iter().rev().filter(|(below, _)| !current.lists(below)) {
            let path = folder.join(below);
            let stays_inside = below.components().all(|step| matches!(step, Component::Normal(_)))
                && path.canonicalize().is_ok_and(|real| real == path);
            if !stays_inside || is_input(&path) {
                continue;
            }
            if digests.is_empty() {
                // It stays if it holds someone else's file.
                _ = fs::remove_dir(&path);
            } else if path.is_file() && digests.contains(&digest_of_file(&path)?) {
                fs::remove_file(&path)?;
                removed += 1;
            }
        }
        Ok(removed)
    }
}
