//! The edits that make declarations nullable, with all that the compiler then needs.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::annotation::Annotation;
use crate::edit::Edit;
use crate::hierarchy::Hierarchy;
use crate::index::{FileId, Sources};
use crate::locate::{MemberId, Spot};
use crate::outline::simple;
use crate::placement::{Obstacle, Placement, placement};
use crate::spelling::{Spelling, spelling};
use crate::split::combined;

/// It looks at a file when it is first asked about it, and remembers the answer.
pub struct Annotator<'s> {
    sources: &'s Sources,
    usual: OnceLock<Annotation>,
    hierarchy: OnceLock<Hierarchy<'s>>,
    has_namesake: OnceLock<bool>,
    spellings: Vec<OnceLock<Spelling>>,
    /// For each module, by its file.
    in_module: Vec<OnceLock<(Annotation, Option<Edit>)>>,
}

/// What makes one declaration nullable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    pub file: FileId,
    /// In the declaration. They may split it, or remove a non-null annotation.
    pub edits: Vec<Edit>,
    pub replaces_non_null: bool,
    /// The first line that they change.
    pub line: usize,
    /// The lines that they change, as they then read.
    pub new_lines: String,
    pub import: Option<Edit>,
    /// In the file's `module-info.java`.
    pub requires: Option<(FileId, Edit)>,
}

impl<'s> Annotator<'s> {
    pub fn new(sources: &'s Sources) -> Self {
        Self {
            sources,
            usual: OnceLock::new(),
            hierarchy: OnceLock::new(),
            has_namesake: OnceLock::new(),
            spellings: sources.files.iter().map(|_| OnceLock::new()).collect(),
            in_module: sources.files.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// It parses every file.
    pub fn hierarchy(&self) -> &Hierarchy<'s> {
        self.hierarchy.get_or_init(|| Hierarchy::of(self.sources))
    }

    /// The offset at which the annotation of `spot` would go. What the author has declared non-null stays so.
    pub fn offset_for(&self, spot: &Spot) -> Result<usize, Obstacle> {
        let Placement { insertion, removals } = self.placement(spot)?;
        if removals.is_empty() { Ok(insertion.start) } else { Err(Obstacle::NonNull) }
    }

    /// By file, what annotates all those spots that meet no obstacle.
    pub fn edits<'p>(&self, spots: impl IntoIterator<Item = &'p Spot>) -> BTreeMap<FileId, Vec<Edit>> {
        let mut wanted = BTreeMap::<FileId, BTreeMap<MemberId, Vec<Edit>>>::new();
        for spot in spots {
            if let Some(Placement { insertion, .. }) = self.placement(spot).ok().filter(|it| it.removals.is_empty()) {
                wanted.entry(spot.member.file).or_default().entry(spot.member).or_default().push(insertion);
            }
        }
        let with_import = |(file, wanted)| {
            let import = self.spelling(file).import.clone();
            (file, import.into_iter().chain(combined(&self.sources.files[file], wanted)).collect())
        };
        wanted.into_iter().map(with_import).collect()
    }

    /// For a person to decide on, so it also replaces a non-null annotation, and never fails with [`Obstacle::NonNull`].
    pub fn remedy(&self, spot: &Spot) -> Result<Remedy, Obstacle> {
        let (id, Placement { insertion, removals }) = (spot.member.file, self.placement(spot)?);
        let (file, replaces_non_null) = (&self.sources.files[id], !removals.is_empty());
        let edits = combined(file, BTreeMap::from([(spot.member, [removals, vec![insertion]].concat())]));
        let line = file.line_at(edits.iter().map(|edit| edit.start).min().unwrap_or_default());
        let (start, _) = file.line(line).ok_or(Obstacle::NotWritten)?;
        let last = edits.iter().map(|edit| edit.end).max().unwrap_or(start);
        let new_lines = file.edited_text(start..last + file.text[last..].lines().next().map_or(0, str::len), &edits);
        let (import, requires) = (self.spelling(id).import.clone(), self.requires(id));
        Ok(Remedy { file: id, edits, replaces_non_null, line, new_lines, import, requires })
    }

    /// What the `module-info.java` of `file` needs once that file is annotated.
    pub fn requires(&self, file: FileId) -> Option<(FileId, Edit)> {
        let module = self.sources.module_of(file)?;
        let (annotation, edit) = self.in_module(module);
        Some((module, edit.clone().filter(|_| annotation.name == self.spelling(file).annotation.name)?))
    }

    /// The same for a file that gets an annotation of JSpecify.
    pub fn requires_jspecify(&self, file: FileId) -> Option<(FileId, Edit)> {
        let module = self.sources.module_of(file)?;
        Some((module, self.directive(module, &self.sources.jspecify())?))
    }

    fn placement(&self, spot: &Spot) -> Result<Placement, Obstacle> {
        placement(self.sources, spot, self.spelling(spot.member.file))
    }

    fn spelling(&self, file: FileId) -> &Spelling {
        self.spellings[file].get_or_init(|| {
            let usual = self.sources.module_of(file).map_or_else(|| self.usual(), |module| &self.in_module(module).0);
            spelling(self.sources, file, usual, self.has_namesake().then(|| self.hierarchy()))
        })
    }

    fn usual(&self) -> &Annotation {
        self.usual.get_or_init(|| self.sources.usual_annotation())
    }

    /// Whether some source may declare a class like `enum Nullable`. Only then must all be parsed.
    fn has_namesake(&self) -> bool {
        *self.has_namesake.get_or_init(|| {
            let declares = |text: &str, name: &str| {
                let mut before = text.match_indices(name).map(|(at, _)| text[..at].trim_end());
                before.any(|it| ["class", "interface", "enum", "record"].iter().any(|word| it.ends_with(word)))
            };
            let names = [simple(&self.usual().name), "Nullable"];
            self.sources.files.iter().any(|file| names.iter().any(|name| declares(&file.text, name)))
        })
    }

    /// A module cannot require an annotation that has no module of a known name.
    fn in_module(&self, module: FileId) -> &(Annotation, Option<Edit>) {
        self.in_module[module].get_or_init(|| {
            let is_in_reach = self.usual().module.is_some() || self.is_used_in(module, self.usual());
            let annotation = if is_in_reach { self.usual().clone() } else { self.sources.jspecify() };
            let directive = self.directive(module, &annotation);
            (annotation, directive)
        })
    }

    fn directive(&self, module: FileId, annotation: &Annotation) -> Option<Edit> {
        self.sources.files[module]
            .requires(annotation.module.as_ref()?)
            .filter(|_| !self.is_used_in(module, annotation))
    }

    fn is_used_in(&self, module: FileId, annotation: &Annotation) -> bool {
        annotation.name.rsplit_once('.').is_some_and(|(package, _)| self.sources.module_uses(module, package))
    }
}
