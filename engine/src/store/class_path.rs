//! The entries of `--classpath`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3Default;

use super::Archive;
use crate::Error;
use crate::error::Result;

pub(super) enum Library {
    Folder(PathBuf),
    Jar(Archive),
}

impl Library {
    /// Build tools list folders that do not exist yet and files that are no jars. As for Java, those are no error: the
    /// inner result says why the entry is passed over.
    pub(super) fn open(path: &Path) -> Result<std::result::Result<Self, &'static str>> {
        let Ok(absolute) = path.canonicalize() else { return Ok(Err("does not exist")) };
        if absolute.is_dir() {
            return Ok(Ok(Self::Folder(absolute)));
        }
        match Archive::open(path, false) {
            Err(_) if !has_jar_extension(path) => Ok(Err("is neither a folder nor a jar")),
            opened => Ok(Ok(Self::Jar(opened?))),
        }
    }
}

/// Replaces each `dir/*` by the jars in that folder, sorted so that their order is the same on every machine.
pub fn expand_wildcards(entries: &[PathBuf]) -> Vec<PathBuf> {
    let expand = |entry: &PathBuf| {
        let folder = entry.ends_with("*").then(|| entry.with_file_name(".").read_dir().ok()).flatten();
        let Some(files) = folder else { return vec![entry.clone()] };
        let files = files.flatten().map(|file| entry.with_file_name(file.file_name()));
        let mut jars: Vec<_> = files.filter(|file| has_jar_extension(file) && !is_mac_metadata(file)).collect();
        jars.sort();
        jars
    };
    entries.iter().flat_map(expand).collect()
}

/// Of the contents alone, so that it is the same on another machine.
pub fn digest_of_class_path(entries: &[PathBuf]) -> Result<u64> {
    let mut digest = Xxh3Default::new();
    let files = entries.iter().flat_map(|entry| WalkDir::new(entry).follow_links(true).sort_by_file_name()).flatten();
    for file in files.filter(|it| it.file_type().is_file()) {
        File::open(file.path())
            .and_then(|mut it| io::copy(&mut it, &mut digest))
            .map_err(Error::reading(file.path()))?;
    }
    Ok(digest.digest())
}

fn has_jar_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar"))
}

/// macOS keeps the attributes of `Foo.class` in `._Foo.class`, in archives and on foreign file systems.
pub(super) fn is_mac_metadata(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}
