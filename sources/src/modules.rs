//! The named module that a file belongs to, and what it must require.

use std::path::Path;

use crate::edit::Edit;
use crate::file::SourceFile;
use crate::index::{FileId, Sources};

impl Sources {
    /// Its `module-info.java`. That of a multi-release jar lies apart, as in `src/main/java9`.
    pub(crate) fn module_of(&self, file: FileId) -> Option<FileId> {
        let path = &self.files[file].path;
        let above = |levels| {
            let is_shared = |it: &&Path| path.starts_with(it) && (levels == 1 || it.ends_with("src/main"));
            let folder = |&id: &FileId| Some((self.files[id].path.ancestors().nth(levels).filter(is_shared)?, id));
            self.modules.iter().filter_map(folder).max().map(|(_, id)| id)
        };
        above(1).or_else(|| above(2))
    }

    /// Whether a file of that module imports from `package`. It then reads it, if only through another module.
    pub(crate) fn module_uses(&self, module: FileId, package: &str) -> bool {
        let import = format!("import {package}.");
        (0..self.files.len()).any(|id| self.files[id].text.contains(&import) && self.module_of(id) == Some(module))
    }
}

impl SourceFile {
    /// For a `module-info.java`, what lets it compile against the module `name`. `None` if it needs nothing.
    pub(crate) fn requires(&self, name: &str) -> Option<Edit> {
        let module =
            self.outline().module.as_ref().filter(|it| it.name != name && it.requires.iter().all(|it| it != name))?;
        let directive = format!("requires static {name};");
        Some(match module.first_directive.and_then(|first| self.indent_before(first)) {
            Some(indent) => {
                Edit::insertion(self.line_end_after(module.body), format!("{}{indent}{directive}", self.line_end))
            }
            None => Edit::insertion(module.body, format!(" {directive}")),
        })
    }
}
