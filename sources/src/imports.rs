//! Where an import goes, and an annotation of a package.

use crate::edit::Edit;
use crate::file::SourceFile;
use crate::outline::{Mention, simple};

impl SourceFile {
    /// The import of the class `name`, in alphabetical order among the others.
    pub(crate) fn import(&self, name: &str) -> Edit {
        let (outline, end) = (self.outline(), self.line_end);
        let plain = || outline.imports.iter().filter(|import| import.is_plain);
        // Projects differ in where the JDK's group goes.
        let earlier = plain().filter(|import| *import.name < *name).max_by_key(|import| &import.name);
        let is_nearer = |next: &str| earlier.is_none_or(|it| shared_start(next, name) > shared_start(&it.name, name));
        let later = plain().filter(|import| *import.name > *name).min_by_key(|import| &import.name);
        let before = outline.imports.last().map(|it| it.bytes.end).or(outline.package.as_ref().map(|it| it.bytes.end));
        let (offset, text) = match (later.filter(|it| is_nearer(&it.name)), earlier, before) {
            (Some(later), ..) => (later.bytes.start, format!("import {name};{end}")),
            (_, Some(earlier), _) => (self.line_end_after(earlier.bytes.end), format!("{end}import {name};")),
            (.., Some(before)) => (self.line_end_after(before), format!("{end}{end}import {name};")),
            _ => {
                (self.text.len() - self.text.trim_start_matches('\u{feff}').len(), format!("import {name};{end}{end}"))
            }
        };
        Edit::insertion(offset, text)
    }

    /// For a `package-info.java`, what puts the annotation `name` on its package. Nothing if it has a default already.
    pub fn package_annotation(&self, name: &str) -> Vec<Edit> {
        let (outline, short) = (self.outline(), simple(name));
        let is_open =
            |present: &[Mention]| !present.iter().any(|it| [short, "NullUnmarked"].contains(&it.simple_name()));
        let Some(package) = outline.package.as_ref().filter(|it| is_open(&it.annotations)) else { return Vec::new() };
        let annotation = Edit::insertion(package.bytes.start, format!("@{short}{}", self.line_end));
        let is_imported = outline.imports(name) || outline.imports(&format!("{}*", name.trim_end_matches(short)));
        [annotation].into_iter().chain((!is_imported).then(|| self.import(name))).collect()
    }
}

fn shared_start(one: &str, other: &str) -> usize {
    one.split('.').zip(other.split('.')).take_while(|(a, b)| a == b).count()
}
