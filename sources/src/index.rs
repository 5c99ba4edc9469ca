//! Reads the source roots, and finds the file of a class.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::{FxHashMap, FxHashSet};
use walkdir::WalkDir;

use crate::encoding::Encoding;
use crate::file::SourceFile;

const EXTENSIONS: [&str; 4] = ["java", "kt", "groovy", "scala"];

pub type FileId = usize;

/// A folder such as `src/main/java`.
#[derive(Clone, Debug)]
pub struct Root {
    pub folder: PathBuf,
    pub encoding: Encoding,
}

#[derive(Default)]
pub struct Sources {
    pub files: Vec<SourceFile>,
    /// By package and file name. The first root wins.
    by_name: FxHashMap<(String, String), FileId>,
    by_package: FxHashMap<String, Vec<FileId>>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("cannot read the sources at {}", path.display())]
#[diagnostic(code(nullrtc::sources), help("--sources takes a folder such as src/main/java"))]
pub struct SourcesError {
    path: PathBuf,
    source: io::Error,
}

impl Sources {
    /// A file may lie at any depth below a root, since its package is read from its text.
    pub fn open(roots: impl IntoIterator<Item = Root>) -> Result<Self, SourcesError> {
        let (mut files, mut seen) = (Vec::new(), FxHashSet::default());
        for Root { folder, encoding } in roots {
            let unreadable = |path: &Path, source| SourcesError { path: path.into(), source };
            let root = fs::read_dir(&folder)
                .and_then(|_| dunce::canonicalize(&folder))
                .map_err(|it| unreadable(&folder, it))?;
            let base = base_of(&root);
            let walk = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
            for found in walk.filter_entry(|it| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.')) {
                let path = found.map_err(|error| unreadable(&root, error.into()))?.into_path();
                if EXTENSIONS.iter().any(|it| path.extension() == Some(it.as_ref()))
                    && path.is_file()
                    && seen.insert(path.clone())
                {
                    let bytes = fs::read(&path).map_err(|error| unreadable(&path, error))?;
                    let steps =
                        Vec::from_iter(path.strip_prefix(&base).unwrap_or(&path).iter().map(|it| it.to_string_lossy()));
                    let (shown, modified) = (steps.join("/"), path.metadata().and_then(|it| it.modified()).ok());
                    files.push(SourceFile::new(path, shown, bytes, encoding, modified));
                }
            }
        }
        Ok(Self::of(files))
    }

    fn of(files: Vec<SourceFile>) -> Self {
        let mut sources = Self::default();
        for (id, file) in files.iter().enumerate() {
            sources.by_name.entry((file.package.clone(), file.name().into())).or_insert(id);
            sources.by_package.entry(file.package.clone()).or_default().push(id);
        }
        Self { files, ..sources }
    }

    /// `class` is a binary name with dots, and `file` its `SourceFile`, if that is known.
    pub fn file_of(&self, class: &str, file: Option<&str>) -> Option<FileId> {
        let (package, name) = class.rsplit_once('.').unwrap_or(("", class));
        let outermost = name.split('$').next().unwrap_or(name);
        let declares = |&id: &FileId| {
            self.files[id].text.contains(outermost) && self.files[id].outline().top_level(name).is_some()
        };
        let named = self.named(package, &file.map_or_else(|| format!("{outermost}.java"), String::from));
        // A class that is not public may lie in any file of its package.
        named.or_else(|| self.by_package.get(package).filter(|_| file.is_none())?.iter().copied().find(declares))
    }

    pub fn named(&self, package: &str, file: &str) -> Option<FileId> {
        self.by_name.get(&(package.into(), file.into())).copied()
    }
}

/// The folder that the paths of a patch or of SARIF start from.
fn base_of(root: &Path) -> PathBuf {
    let repository = root.ancestors().find(|folder| folder.join(".git").exists()).map(PathBuf::from);
    let here = || dunce::canonicalize(".").ok().filter(|here| root.starts_with(here));
    repository.or_else(here).unwrap_or_else(|| root.into())
}
