//! Reads the `.eea` files that `--contracts` names.

use std::path::{Path, PathBuf};

use nullrtc_jar::Jar;
use nullrtc_passes::ExternalContracts;
use walkdir::WalkDir;

use crate::error::{Error, Result, shown};
use crate::summary::Warning;

const EXTENSION: &str = ".eea";

/// Each path is a folder or a jar of such files, or one file. There is a warning for each entry that is skipped.
pub fn read_contracts(paths: &[PathBuf]) -> Result<(ExternalContracts, Vec<Warning>)> {
    let (mut contracts, mut warnings) = (ExternalContracts::default(), Vec::new());
    for path in paths {
        let files = files_in(path)?;
        if files.is_empty() {
            warnings.push(Warning::NoContracts(shown(path)));
        }
        for (file, bytes) in files {
            let bad = contracts.read(&encoding_rs::UTF_8.decode(&bytes).0).into_iter();
            warnings.extend(bad.map(|it| Warning::BadContract { file: file.clone(), line: it.line, why: it.why }));
        }
    }
    Ok((contracts, warnings))
}

/// Each with its name for a message.
fn files_in(path: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let is_wanted = |name: &str| {
        name.to_ascii_lowercase().ends_with(EXTENSION)
            && !name.rsplit(['/', '\\']).next().is_some_and(|it| it.starts_with("._"))
    };
    if path.is_file() && !is_wanted(&path.to_string_lossy()) {
        let jar = Jar::open(path).map_err(Error::reading(path))?;
        let read = |entry| {
            Ok((format!("{}!/{}", shown(path), jar.name(entry)), jar.read(entry).map_err(Error::reading(path))?))
        };
        return (0..jar.len()).filter(|&entry| is_wanted(jar.name(entry))).map(read).collect();
    }
    let mut files = Vec::new();
    for found in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let file = found.map_err(std::io::Error::from).map_err(Error::reading(path))?.into_path();
        if is_wanted(&file.to_string_lossy()) {
            files.push((shown(&file), std::fs::read(&file).map_err(Error::reading(&file))?));
        }
    }
    Ok(files)
}
