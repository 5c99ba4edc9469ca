//! `--mark`: puts `@NullMarked` on the packages that ran as checked code.

use std::collections::BTreeMap;

use crate::{Change, Outcome, Request};

const NULL_MARKED: &str = "org.jspecify.annotations.NullMarked";
const PACKAGE_INFO: &str = "package-info.java";

pub(crate) fn mark_packages(request: Request, outcome: &mut Outcome) {
    let sources = request.sources;
    let ran = request
        .findings
        .checked_classes()
        .filter_map(|(class, file)| Some(&sources.files[sources.file_of(class, file)?]));
    let ran = ran.filter(|file| file.is_java() && !file.package.is_empty() && !file.is_generated());
    for (package, beside) in BTreeMap::from_iter(ran.map(|file| (&file.package, file))) {
        let (path, shown, old, new) = match sources.named(package, PACKAGE_INFO).map(|id| &sources.files[id]) {
            Some(info) if info.package_annotation(NULL_MARKED).is_empty() => continue,
            Some(info) if info.is_generated() => {
                outcome.passed_over.push(format!("{} is left alone, since it is generated", info.shown));
                continue;
            }
            Some(info) => {
                let new = info.edited(&info.package_annotation(NULL_MARKED));
                (info.path.clone(), info.shown.clone(), Some(info.bytes.clone()), new)
            }
            None => {
                let text = format!("@NullMarked\npackage {package};\n\nimport {NULL_MARKED};\n")
                    .replace('\n', beside.line_end);
                let folder = beside.shown.strip_suffix(beside.name()).unwrap_or_default();
                (
                    beside.path.with_file_name(PACKAGE_INFO),
                    format!("{folder}{PACKAGE_INFO}"),
                    None,
                    beside.encoding.encode(&text),
                )
            }
        };
        let evidence = vec![format!("{shown}: package {package}: it ran as checked code")];
        outcome.changes.push(Change { path, shown, old, new, evidence });
    }
}
