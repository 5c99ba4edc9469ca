//! Lists the source files that `--generated` names.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, PathBuf};

use walkdir::WalkDir;

/// Each by its path below its root. A root that does not exist holds none, since builds name some before they make them.
pub fn generated_sources(roots: &[PathBuf]) -> BTreeSet<String> {
    let files_in = |root: &PathBuf| {
        let files = WalkDir::new(root).follow_links(true).into_iter().flatten().filter(|it| it.file_type().is_file());
        Vec::from_iter(
            files.filter_map(|it| Some(it.path().strip_prefix(root).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/"))),
        )
    };
    roots.iter().flat_map(files_in).collect()
}
