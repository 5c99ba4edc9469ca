//! `--mark`: puts `@NullMarked` on the packages that ran as checked code.

use std::collections::BTreeMap;

use nullrtc_sources::Annotator;

use crate::Request;
use crate::draft::Draft;

const NULL_MARKED: &str = "org.jspecify.annotations.NullMarked";
const PACKAGE_INFO: &str = "package-info.java";

pub(crate) fn mark_packages(request: Request, annotator: &Annotator, draft: &mut Draft) {
    let sources = request.sources;
    let ran = request.findings.checked_classes().filter_map(|(class, file)| sources.file_of(class, file));
    let ran = ran.map(|id| (id, &sources.files[id]));
    let ran = ran.filter(|(_, file)| file.is_java() && !file.package.is_empty() && !file.is_generated());
    for (package, (id, beside)) in BTreeMap::from_iter(ran.map(|it| (&it.1.package, it))) {
        let why = format!("package {package}: it ran as checked code");
        if let Some(info) = sources.named(package, PACKAGE_INFO) {
            let (file, edits) = (&sources.files[info], sources.files[info].package_annotation(NULL_MARKED));
            let Some(annotation) = edits.first() else { continue };
            if file.is_generated() {
                draft.pass_over(format!("{} is left alone, since it is generated", file.shown));
                continue;
            }
            draft.explain(info, annotation.start, why);
            draft.edit(info, edits);
        } else {
            let text =
                format!("@NullMarked\npackage {package};\n\nimport {NULL_MARKED};\n").replace('\n', beside.line_end);
            let folder = beside.shown.strip_suffix(beside.name()).unwrap_or_default();
            let evidence = format!("{folder}{PACKAGE_INFO}: {why}");
            draft.create(beside.path.with_file_name(PACKAGE_INFO), beside.encoding.encode(&text), evidence);
        }
        draft.require(annotator.requires_jspecify(id));
    }
}
