//! A class file, folder or jar that was named on the command line.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use nullrtc_classfile::ClassFile;
use nullrtc_jar::class_entry;
use walkdir::WalkDir;

use super::class_path::is_mac_metadata;
use super::stored_class::read_class_file;
use super::{Archive, PackageRoot, Store, StoredClass};
use crate::error::{Error, ReadError, Result, shown};
use crate::own_files::is_own_file;
use crate::summary::{Summary, Warning};

const CLASS_MAGIC: [u8; 4] = [0xCA, 0xFE, 0xBA, 0xBE];

pub(crate) struct Input {
    /// With no link in it, but perhaps for the last step to a file.
    pub(crate) absolute: PathBuf,
    pub(crate) form: Form,
}

pub(crate) enum Form {
    Class { root: PackageRoot },
    Folder { entries: Vec<FolderEntry> },
    Jar { archive: Archive, nested: Vec<Archive> },
}

pub(crate) struct FolderEntry {
    pub(crate) relative: PathBuf,
    pub(crate) is_folder: bool,
    is_behind_link: bool,
    /// As a jar would name it.
    name: String,
}

impl Input {
    pub(super) fn open(path: &Path, output: Option<&Path>, summary: &Summary) -> Result<Self> {
        let absolute = locate(path).map_err(Error::reading(path))?;
        let form = if absolute.is_dir() {
            Form::Folder { entries: list(&absolute, output, summary).map_err(Error::reading(path))? }
        } else if !absolute.is_file() {
            return Err(Error::NoInput(shown(path)));
        } else if is_class_file(&absolute) {
            let root = |bytes: Vec<u8>| Ok(PackageRoot::of_file(&absolute, ClassFile::parse(&bytes)?.name()?));
            let bytes = read_class_file(&absolute).map_err(ReadError::from);
            Form::Class { root: bytes.and_then(root).map_err(Error::reading(path))? }
        } else {
            let archive = Archive::open(path, true)?;
            Form::Jar { nested: archive.open_nested()?, archive }
        };
        Ok(Self { absolute, form })
    }

    /// How many entries it has, classes or not.
    pub(crate) fn len(&self) -> usize {
        match &self.form {
            Form::Class { .. } => 1,
            Form::Folder { entries } => entries.len(),
            Form::Jar { archive, .. } => archive.jar.len(),
        }
    }

    /// Where its files lie once all links are followed.
    pub(crate) fn real_files(&self) -> Vec<PathBuf> {
        match &self.form {
            Form::Folder { entries } => {
                let files = entries
                    .iter()
                    .filter(|it| !it.is_folder)
                    .map(|it| (self.absolute.join(&it.relative), it.is_behind_link));
                files
                    .filter_map(
                        |(path, is_behind_link)| if is_behind_link { path.canonicalize().ok() } else { Some(path) },
                    )
                    .collect()
            }
            Form::Class { .. } | Form::Jar { .. } => Vec::from_iter(self.absolute.canonicalize()),
        }
    }

    /// Empty for a lone class file.
    pub(crate) fn entry_name(&self, entry: usize) -> &str {
        match &self.form {
            Form::Class { .. } => "",
            Form::Folder { entries } => &entries[entry].name,
            Form::Jar { archive, .. } => archive.jar.name(entry),
        }
    }

    /// `None` if the entry is something else.
    pub(crate) fn class<'s>(&'s self, store: &'s Store, entry: usize) -> Option<StoredClass<'s>> {
        let name = self.entry_name(entry);
        let is_class = name.ends_with(".class") && !(name.contains("._") && is_mac_metadata(Path::new(name)));
        match &self.form {
            Form::Class { .. } => Some(store.file(self.absolute.clone())),
            Form::Folder { entries } => is_class.then(|| store.file(self.absolute.join(&entries[entry].relative))),
            Form::Jar { archive, .. } => is_class.then_some(StoredClass::Entry(archive, entry)),
        }
    }

    /// The key in a plan of the class `name` in `entry`.
    pub(crate) fn key(&self, entry: usize, name: &str) -> nullrtc_ir::Name {
        match class_entry(self.entry_name(entry)).map_or("", |entry| entry.origin) {
            "" => name.into(),
            origin => nullrtc_ir::format_name!("{origin}/{name}"),
        }
    }

    /// Where the neighbours of the class `name` in `entry` lie. Its name decides, since an input need not be a
    /// package root.
    pub(crate) fn package_root(&self, entry: usize, name: &str) -> PackageRoot {
        let path = self.entry_name(entry);
        let prefix = path.strip_suffix(".class").and_then(|path| path.strip_suffix(name));
        match (&self.form, prefix.filter(|prefix| prefix.is_empty() || prefix.ends_with('/'))) {
            (Form::Class { root }, _) => root.clone(),
            (_, Some(prefix)) => PackageRoot::Inside(prefix.into()),
            (Form::Folder { entries }, None) => {
                PackageRoot::of_file(&self.absolute.join(&entries[entry].relative), name)
            }
            (Form::Jar { .. }, None) => PackageRoot::Inside("".into()),
        }
    }
}

fn locate(path: &Path) -> std::io::Result<PathBuf> {
    match (path.metadata()?.is_dir(), std::path::absolute(path)?.parent(), path.file_name()) {
        (false, Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}

fn is_class_file(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.extension().is_some_and(|extension| extension == "class")
        || File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok() && magic == CLASS_MAGIC
}

fn is_dangling(path: &Path) -> bool {
    path.is_symlink() && path.try_exists().is_ok_and(|exists| !exists)
}

fn list(folder: &Path, output: Option<&Path>, summary: &Summary) -> std::io::Result<Vec<FolderEntry>> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut entries = Vec::new();
    // Of the outermost link on the way to the current entry.
    let mut link_depth = None;
    for found in walk.filter_entry(|found| Some(found.path()) != output && !is_own_file(found.file_name())) {
        if let Some(link) = found.as_ref().err().and_then(walkdir::Error::path).filter(|path| is_dangling(path)) {
            summary.warn(Warning::DanglingLink(shown(link)));
            continue;
        }
        let found = found.map_err(|error| std::io::Error::other(error.to_string()))?;
        link_depth =
            link_depth.filter(|&depth| depth < found.depth()).or(found.path_is_symlink().then(|| found.depth()));
        let (relative, is_folder) =
            (found.path().strip_prefix(folder).map_err(std::io::Error::other)?, found.file_type().is_dir());
        if is_folder || found.file_type().is_file() {
            let name = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            let name = if is_folder { name + "/" } else { name };
            entries.push(FolderEntry {
                relative: relative.into(),
                is_folder,
                is_behind_link: link_depth.is_some(),
                name,
            });
        }
    }
    Ok(entries)
}
