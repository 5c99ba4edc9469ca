//! Reads the source roots, and finds the file of a class.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use rustc_hash::{FxHashMap, FxHashSet};
use walkdir::WalkDir;

use crate::encoding::Encoding;
use crate::file::SourceFile;

const EXTENSIONS: [&str; 4] = ["java", "kt", "groovy", "scala"];

pub type FileId = usize;
type TopLevel = FxHashMap<String, FileId>;

/// A folder such as `src/main/java`.
#[derive(Clone, Debug)]
pub struct Root {
    pub folder: PathBuf,
    pub encoding: Encoding,
}

#[derive(Default)]
pub struct Sources {
    /// All those below the roots. A [`FileId`] is a place in this list.
    pub files: Vec<SourceFile>,
    /// By package and file name. The first root wins.
    by_name: FxHashMap<(String, String), FileId>,
    /// For each package, its files, and the top-level classes in them. Those take parsing, so they are found late.
    by_package: FxHashMap<String, (Vec<FileId>, OnceLock<TopLevel>)>,
    /// Each `module-info.java`.
    pub(crate) modules: Vec<FileId>,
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
            sources.by_package.entry(file.package.clone()).or_default().0.push(id);
            sources.modules.extend((file.name() == "module-info.java").then_some(id));
        }
        Self { files, ..sources }
    }

    /// `class` is a binary name with dots, and `file` its `SourceFile`, if that is known.
    pub fn file_of(&self, class: &str, file: Option<&str>) -> Option<FileId> {
        let (package, name) = class.rsplit_once('.').unwrap_or(("", class));
        let outermost = name.split('$').next().unwrap_or(name);
        let named = self.named(package, &file.map_or_else(|| format!("{outermost}.java"), String::from));
        // A class that is not public may lie in any file of its package.
        named.or_else(|| {
            let (files, top_level) = self.by_package.get(package).filter(|_| file.is_none())?;
            let top_level = top_level.get_or_init(|| self.top_level_classes(files));
            let mut ends = name.match_indices('$').map(|(at, _)| at).chain([name.len()]);
            ends.find_map(|end| top_level.get(&name[..end]).copied())
        })
    }

    fn top_level_classes(&self, files: &[FileId]) -> TopLevel {
        let classes =
            files.iter().rev().flat_map(|&id| self.files[id].outline().classes.iter().map(move |it| (it, id)));
        classes.filter(|(class, _)| class.outer.is_none()).map(|(class, id)| (class.name.clone(), id)).collect()
    }

    pub fn named(&self, package: &str, file: &str) -> Option<FileId> {
        self.by_name.get(&(package.into(), file.into())).copied()
    }
}

/// The folder that the paths in reports start from.
fn base_of(root: &Path) -> PathBuf {
    let repository = root.ancestors().find(|folder| folder.join(".git").exists()).map(PathBuf::from);
    let here = || dunce::canonicalize(".").ok().filter(|here| root.starts_with(here));
    repository.or_else(here).unwrap_or_else(|| root.into())
}
