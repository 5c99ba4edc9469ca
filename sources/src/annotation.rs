//! The nullness annotations that sources may use, and the `Nullable` that a project does use.

use std::collections::BTreeMap;

use crate::index::{FileId, Sources};
use crate::outline::Class;

pub(crate) const NON_NULL: [&str; 3] = ["NonNull", "Nonnull", "NotNull"];
const DEFAULTS: [&str; 4] = ["NullMarked", "NonNullApi", "NonNullByDefault", "ParametersAreNonnullByDefault"];

/// The packages that have a `Nullable`, what that may stand on, and their modules.
#[rustfmt::skip]
const FAMILIES: [(&str, Target, Option<&str>); 11] = [
    ("org.jspecify.annotations",                   Target::Types,        Some("org.jspecify")),
    ("org.checkerframework.checker.nullness.qual", Target::Types,        Some("org.checkerframework.checker.qual")),
    ("org.eclipse.jdt.annotation",                 Target::Types,        Some("org.eclipse.jdt.annotation")),
    ("org.jetbrains.annotations",                  Target::Types,        Some("org.jetbrains.annotations")),
    ("javax.annotation",                           Target::Declarations, None),
    ("jakarta.annotation",                         Target::Declarations, Some("jakarta.annotation")),
    ("org.springframework.lang",                   Target::Declarations, Some("spring.core")),
    ("reactor.util.annotation",                    Target::Declarations, Some("reactor.core")),
    ("androidx.annotation",                        Target::Declarations, None),
    ("android.support.annotation",                 Target::Declarations, None),
    ("edu.umd.cs.findbugs.annotations",            Target::Declarations, Some("com.github.spotbugs.annotations")),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Types,
    Declarations,
}

#[derive(Clone, Debug)]
pub(crate) struct Annotation {
    /// With its package.
    pub(crate) name: String,
    pub(crate) target: Target,
    /// For one of the project's own, the text of its `@Target`.
    pub(crate) written_target: Option<String>,
    pub(crate) module: Option<String>,
}

impl Sources {
    /// The `Nullable` that most files import. Failing that, the one of the family that they use, or JSpecify's.
    pub(crate) fn usual_annotation(&self) -> Annotation {
        let mut votes = BTreeMap::<String, (usize, usize)>::new();
        for file in self.files.iter().filter(|file| file.is_java()) {
            let imports = file.text.lines().filter_map(|line| line.trim().strip_prefix("import ")?.split(';').next());
            for name in imports.map(str::trim).filter(|name| !name.contains(' ')) {
                let (package, class) = name.rsplit_once('.').unwrap_or_default();
                // An enum may have that name too.
                if ["Nullable", "CheckForNull"].contains(&class)
                    && (is_family(package) || file.text.contains(&format!("@{class}")))
                {
                    votes.entry(name.into()).or_default().0 += 1;
                } else if is_family(package) && (NON_NULL.contains(&class) || DEFAULTS.contains(&class) || class == "*")
                {
                    votes.entry(format!("{package}.Nullable")).or_default().1 += 1;
                }
            }
            let is_offered = |class: &Class| class.binary_name == "Nullable" && class.is_annotation && class.is_public;
            if file.name() == "Nullable.java"
                && !file.package.is_empty()
                && file.outline().classes.iter().any(is_offered)
            {
                votes.entry(format!("{}.Nullable", file.package)).or_default().1 += 1;
            }
        }
        votes
            .into_iter()
            .max_by_key(|(_, votes)| *votes)
            .map_or_else(|| self.jspecify(), |(name, _)| self.annotation(name))
    }

    pub(crate) fn jspecify(&self) -> Annotation {
        self.annotation(format!("{}.Nullable", FAMILIES[0].0))
    }

    /// One that is neither known nor among the sources is taken for a declaration annotation.
    pub(crate) fn annotation(&self, name: String) -> Annotation {
        let own = self.top_level(&name);
        let module = own.and_then(|(file, _)| self.files[self.module_of(file)?].outline().module.as_ref());
        let module = module.map(|it| it.name.clone());
        if let Some((_, target, known)) = family_of(&name) {
            return Annotation {
                target: *target,
                written_target: None,
                module: module.or(known.map(Into::into)),
                name,
            };
        }
        let written_target = own.and_then(|(file, class)| {
            let target = class.annotations.iter().find(|it| it.simple_name() == "Target")?;
            Some(self.files[file].text[target.bytes.clone()].to_owned())
        });
        let is_for_types = written_target.as_ref().is_some_and(|it| it.contains("TYPE_USE"));
        Annotation {
            name,
            target: if is_for_types { Target::Types } else { Target::Declarations },
            written_target,
            module,
        }
    }

    /// The class of this full name.
    pub(crate) fn top_level(&self, name: &str) -> Option<(FileId, &Class)> {
        let file = self.file_of(name, None)?;
        let outline = self.files[file].outline();
        Some((file, &outline.classes[*outline.by_binary_name.get(crate::outline::simple(name))?]))
    }
}

pub(crate) fn is_family(package: &str) -> bool {
    FAMILIES.iter().any(|(family, ..)| *family == package)
}

/// Of an annotation that is known by its full name.
pub(crate) fn target_of(name: &str) -> Option<Target> {
    family_of(name).map(|(_, target, _)| *target)
}

fn family_of(name: &str) -> Option<&'static (&'static str, Target, Option<&'static str>)> {
    FAMILIES.iter().find(|(family, ..)| name.rsplit_once('.').is_some_and(|(package, _)| package == *family))
}
