//! The paths that a patch gives its files. `git apply` follows no link, and leaves its folder for none.

use std::path::{Path, PathBuf};

use miette::Result;
use nullrtc_engine::Error;

pub(super) struct PatchPaths {
    /// With `/`, in the order of the files.
    pub(super) names: Vec<String>,
    /// The folder that they start at, unless that is the root of a repository around the working folder.
    pub(super) apply_in: Option<PathBuf>,
}

impl PatchPaths {
    /// They start at a Git repository that holds all files, or else at the working folder or the nearest above it that does.
    pub(super) fn of<'p>(files: impl Iterator<Item = &'p Path>) -> Result<Self> {
        let (here, files) = (real(".".as_ref())?, files.map(real).collect::<Result<Vec<_>>>()?);
        let holds_all = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
        let mut candidates = here.ancestors().chain(files.iter().take(1).flat_map(|file| file.ancestors().skip(1)));
        let repository = candidates.clone().filter(holds_all).find(|folder| folder.join(".git").exists());
        let base = repository.or_else(|| candidates.find(holds_all)).unwrap_or(&here);
        let name = |file: &PathBuf| {
            Vec::from_iter(file.strip_prefix(base).unwrap_or(file).iter().map(|step| step.to_string_lossy())).join("/")
        };
        let is_usual = repository.is_some() && here.starts_with(base);
        Ok(Self { names: files.iter().map(name).collect(), apply_in: (!is_usual).then(|| base.into()) })
    }
}

/// Of a file that is yet to be made, only the folder exists.
fn real(path: &Path) -> Result<PathBuf> {
    let real = match path.parent().zip(path.file_name()).filter(|_| !path.exists()) {
        Some((folder, name)) => dunce::canonicalize(folder).map(|folder| folder.join(name)),
        None => dunce::canonicalize(path),
    };
    Ok(real.map_err(Error::reading(path))?)
}
