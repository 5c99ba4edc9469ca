//! Which `Nullable` a file gets, and how it must name it.

use crate::annotation::{Annotation, is_family};
use crate::edit::Edit;
use crate::hierarchy::Hierarchy;
use crate::index::{FileId, Sources};
use crate::outline::simple;

pub(crate) struct Spelling {
    pub(crate) annotation: Annotation,
    /// Without the `@`.
    pub(crate) written: String,
    pub(crate) import: Option<Edit>,
}

/// The full name always compiles, so it is taken wherever the simple one may mean something else. `nested` is the
/// hierarchy, if a class that may be inherited has the simple name of `usual`.
pub(crate) fn spelling(sources: &Sources, id: FileId, usual: &Annotation, nested: Option<&Hierarchy>) -> Spelling {
    let (file, name) = (&sources.files[id], simple(&usual.name));
    let (outline, is_used) = (file.outline(), file.outline().annotation_names.contains(name));
    let in_full = || Spelling { annotation: usual.clone(), written: usual.name.clone(), import: None };
    let short = |annotation, import| Spelling { annotation, written: name.into(), import };
    // `enum Nullable { YES, NO }`, here, imported or in a superclass.
    if outline.other_names.contains(name) || nested.is_some_and(|hierarchy| hierarchy.inherits_class(id, name)) {
        return in_full();
    }
    if let Some(imported) = outline.imported(name) {
        let is_annotation =
            is_used || imported == usual.name || imported.rsplit_once('.').is_some_and(|it| is_family(it.0));
        return if is_annotation { short(sources.annotation(imported.into()), None) } else { in_full() };
    }
    let in_package = if file.package.is_empty() { name.into() } else { format!("{}.{name}", file.package) };
    let beside = sources.top_level(&in_package);
    if beside.is_some_and(|(_, class)| class.is_annotation) {
        return short(sources.annotation(in_package), None);
    }
    let on_demand = outline.imports.iter().filter_map(|import| import.name.strip_suffix(".*"));
    let offered = on_demand.map(|package| (is_family(package), format!("{package}.{name}")));
    let offered =
        offered.filter(|(is_known, full)| *is_known || *full == usual.name || sources.top_level(full).is_some());
    match &Vec::from_iter(offered.map(|(_, full)| full))[..] {
        [only] if beside.is_none() && (is_used || *only == usual.name) => short(sources.annotation(only.clone()), None),
        // An import would change what the annotations that are there mean.
        _ if is_used => in_full(),
        _ => short(usual.clone(), Some(file.import(&usual.name))),
    }
}
