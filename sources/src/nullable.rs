//! The annotation that a project uses, and where Java wants it.

use std::collections::BTreeMap;

use nullrtc_ir::TypeStep;

use crate::file::SourceFile;
use crate::index::Sources;
use crate::locate::Spot;
use crate::outline::WrittenType;
use crate::written_type::simple;

const NULLABLE: [&str; 6] =
    ["Nullable", "CheckForNull", "NullableDecl", "MonotonicNonNull", "PolyNull", "ParametricNullness"];
const NON_NULL: [&str; 3] = ["NonNull", "Nonnull", "NotNull"];
const DEFAULTS: [&str; 4] = ["NullMarked", "NonNullApi", "NonNullByDefault", "ParametersAreNonnullByDefault"];

/// The packages that have a `Nullable`, and whether that is a type annotation.
const FAMILIES: [(&str, bool); 11] = [
    ("org.jspecify.annotations", true),
    ("org.checkerframework.checker.nullness.qual", true),
    ("org.eclipse.jdt.annotation", true),
    ("org.jetbrains.annotations", true),
    ("javax.annotation", false),
    ("jakarta.annotation", false),
    ("org.springframework.lang", false),
    ("reactor.util.annotation", false),
    ("androidx.annotation", false),
    ("android.support.annotation", false),
    ("edu.umd.cs.findbugs.annotations", false),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    /// With its package.
    pub name: String,
    is_for_types: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Insertion {
    pub offset: usize,
    pub text: String,
}

/// Why a spot gets no annotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Obstacle {
    #[error("it is nullable already")]
    Nullable,
    #[error("it is declared non-null, so the null is a bug")]
    NonNull,
    #[error("its type is not written out that far")]
    NotWritten,
    #[error("the project's annotation cannot stand inside a type")]
    NoTypeAnnotation,
    #[error("its file cannot be parsed")]
    Unparsed,
}

impl Sources {
    /// The `Nullable` that most files import. Failing that, the one of the family that they use, or JSpecify's.
    pub fn usual_annotation(&self) -> Annotation {
        let mut votes = BTreeMap::<String, (usize, usize)>::new();
        let lines = self.files.iter().filter(|file| file.is_java()).flat_map(|file| file.text.lines());
        for name in lines.filter_map(|line| line.trim().strip_prefix("import ")?.split(';').next()).map(str::trim) {
            let (package, class) = name.rsplit_once('.').unwrap_or_default();
            let is_family = FAMILIES.iter().any(|(family, _)| *family == package);
            if NULLABLE[..2].contains(&class) {
                votes.entry(name.into()).or_default().0 += 1;
            } else if is_family && (NON_NULL.contains(&class) || DEFAULTS.contains(&class) || class == "*") {
                votes.entry(format!("{package}.Nullable")).or_default().1 += 1;
            }
        }
        let own = self.files.iter().filter(|file| file.name() == "Nullable.java");
        own.for_each(|file| votes.entry(format!("{}.Nullable", file.package)).or_default().1 += 1);
        let usual = votes.into_iter().max_by_key(|(_, votes)| *votes).map(|(name, _)| name);
        self.annotation(usual.unwrap_or_else(|| format!("{}.Nullable", FAMILIES[0].0)))
    }

    /// A file that imports another `Nullable` cannot name the usual one.
    pub fn annotation_in(&self, file: &SourceFile, usual: &Annotation) -> Annotation {
        let imported = file.outline().imports.iter().find(|import| simple(&import.name) == simple(&usual.name));
        imported.map_or_else(|| usual.clone(), |import| self.annotation(import.name.clone()))
    }

    /// What makes `spot` nullable, apart from the import.
    pub fn insertion(&self, spot: &Spot, annotation: &Annotation) -> Result<Insertion, Obstacle> {
        let file = &self.files[spot.member.file];
        let whole = self.written(spot).ok_or(Obstacle::NotWritten)?;
        let (ty, depth) = follow(whole, &spot.path.steps).ok_or(Obstacle::NotWritten)?;
        let (level, is_leaf) = (&ty.levels[depth], depth == ty.dimensions());
        // Among the modifiers, a type annotation speaks of what lies below all dimensions.
        let modifiers_count = is_leaf || ty.is_primitive || !annotation.is_for_types;
        let present = || level.annotations.iter().chain(ty.annotations.iter().filter(|_| modifiers_count));
        let name = simple(&annotation.name);
        match () {
            _ if present().any(|it| it == name || NULLABLE.contains(&it.as_str())) => Err(Obstacle::Nullable),
            _ if present().any(|it| NON_NULL.contains(&it.as_str())) => Err(Obstacle::NonNull),
            _ if file.outline().has_errors => Err(Obstacle::Unparsed),
            _ if is_leaf && ty.is_primitive => Err(Obstacle::NotWritten),
            _ if annotation.is_for_types => {
                let is_spaced = is_leaf || file.text[..level.offset].ends_with(char::is_whitespace);
                Ok(Insertion { offset: level.offset, text: format!("{}@{name} ", if is_spaced { "" } else { " " }) })
            }
            _ if spot.path.steps.is_empty() => Ok(Insertion { offset: ty.start, text: format!("@{name} ") }),
            _ => Err(Obstacle::NoTypeAnnotation),
        }
    }

    fn annotation(&self, name: String) -> Annotation {
        let family =
            FAMILIES.iter().find(|(family, _)| name.strip_prefix(family).is_some_and(|rest| rest.starts_with('.')));
        let own = || self.file_of(&name, None).is_some_and(|file| self.files[file].text.contains("TYPE_USE"));
        Annotation { is_for_types: family.map_or_else(own, |(_, is_for_types)| *is_for_types), name }
    }
}

impl SourceFile {
    /// The import of the class `name`, in alphabetical order among the others. `None` if the file needs none.
    pub fn import(&self, name: &str) -> Option<Insertion> {
        let (outline, end) = (self.outline(), self.line_end);
        let package = name.rsplit_once('.')?.0;
        if package == self.package || outline.imports(name) || outline.imports(&format!("{package}.*")) {
            return None;
        }
        let plain = || outline.imports.iter().filter(|import| !import.is_static);
        // Projects differ in where the JDK's group goes.
        let earlier = plain().filter(|import| *import.name < *name).max_by_key(|import| &import.name);
        let is_nearer = |next: &str| earlier.is_none_or(|it| shared_start(next, name) > shared_start(&it.name, name));
        let later = plain().filter(|import| *import.name > *name).min_by_key(|import| &import.name);
        let before = outline.imports.last().map(|it| it.bytes.end).or(outline.package.as_ref().map(|it| it.bytes.end));
        let line_end_after = |offset: usize| {
            let rest = self.text[offset..].lines().next().unwrap_or_default();
            if rest.trim().is_empty() || rest.trim().starts_with("//") { offset + rest.len() } else { offset }
        };
        let (offset, text) = match (later.filter(|it| is_nearer(&it.name)), earlier, before) {
            (Some(later), ..) => (later.bytes.start, format!("import {name};{end}")),
            (_, Some(earlier), _) => (line_end_after(earlier.bytes.end), format!("{end}import {name};")),
            (.., Some(before)) => (line_end_after(before), format!("{end}{end}import {name};")),
            _ => {
                (self.text.len() - self.text.trim_start_matches('\u{feff}').len(), format!("import {name};{end}{end}"))
            }
        };
        Some(Insertion { offset, text })
    }

    /// For a `package-info.java`, what puts the annotation `name` on its package. Nothing if it has a default already.
    pub fn package_annotation(&self, name: &str) -> Vec<Insertion> {
        let is_open = |names: &[String]| !names.iter().any(|it| it == simple(name) || it == "NullUnmarked");
        let package = self.outline().package.as_ref().filter(|package| is_open(&package.annotations));
        let Some(package) = package else { return Vec::new() };
        let annotation = Insertion { offset: package.bytes.start, text: format!("@{}{}", simple(name), self.line_end) };
        [annotation].into_iter().chain(self.import(name)).collect()
    }
}

/// `bytes` start at the offset `start` of their file. The insertions are sorted, and lie within them.
pub fn with_insertions<'i>(bytes: &[u8], start: usize, insertions: impl IntoIterator<Item = &'i Insertion>) -> Vec<u8> {
    let (mut changed, mut copied) = (Vec::new(), 0);
    for Insertion { offset, text } in insertions {
        changed.extend(&bytes[std::mem::replace(&mut copied, offset - start)..offset - start]);
        changed.extend(text.as_bytes());
    }
    changed.extend(&bytes[copied..]);
    changed
}

/// The type that `steps` lead to, and how many dimensions into it.
fn follow<'t>(whole: &'t WrittenType, steps: &[TypeStep]) -> Option<(&'t WrittenType, usize)> {
    steps.iter().try_fold((whole, 0), |(ty, depth), step| match *step {
        TypeStep::Element => (depth < ty.dimensions()).then_some((ty, depth + 1)),
        TypeStep::Argument(index) => Some((ty.arguments.get(index)?.as_ref()?, 0)),
    })
}

fn shared_start(one: &str, other: &str) -> usize {
    one.split('.').zip(other.split('.')).take_while(|(a, b)| a == b).count()
}
