//! From each null to its declaration, and on to the declarations that must follow.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use nullrtc_sources::{Annotator, FileId, Obstacle, SourceFile, Sources, Spot};

use crate::Request;
use crate::draft::Draft;

/// Why a spot must be nullable.
struct Reason {
    what_happened: String,
    birth: Option<String>,
}

pub(crate) fn propose(request: Request, annotator: &Annotator, draft: &mut Draft) {
    let sources = request.sources;
    let (seen, moved) = locate(request, draft);
    let is_newer = |file: FileId| request.time_of_run.is_some() && sources.files[file].modified > request.time_of_run;
    let is_stale = |file: FileId| moved.contains(&file) || is_newer(file);
    let (mut spots, mut generated) = (Vec::new(), BTreeMap::new());
    for (spot, Reason { what_happened, birth }) in with_followers(sources, annotator, seen, is_stale) {
        draft.shortcuts.remove(&spot);
        let (id, what) = (spot.member.file, sources.describe(&spot));
        let (file, shown) = (&sources.files[id], &sources.files[id].shown);
        let evidence = what_happened + &birth.map(|birth| format!("; born: {birth}")).unwrap_or_default();
        match annotator.offset_for(&spot) {
            Err(Obstacle::Nullable) => {}
            _ if *generated.entry(id).or_insert_with(|| file.is_generated()) => {
                draft.pass_over(format!("{shown} is left alone, since it is generated"))
            }
            _ if is_stale(id) => {
                let why = misreading(file).filter(|_| !is_newer(id)).unwrap_or("it changed after the run".into());
                draft.pass_over(format!("{shown} is left alone, since {why}"))
            }
            Err(why) => draft.pass_over(format!("{shown}: {what} is left alone, since {why}; {evidence}")),
            Ok(offset) => {
                draft.explain(id, offset, format!("{what}: {evidence}"));
                spots.push(spot);
            }
        }
    }
    for (file, edits) in annotator.edits(&spots) {
        draft.edit(file, edits);
        draft.require(annotator.requires(file));
    }
}

/// The spots in which nulls were seen, and the files whose methods no longer lie where they ran.
fn locate(request: Request, draft: &mut Draft) -> (VecDeque<(Spot, Reason)>, BTreeSet<FileId>) {
    let (sources, mut seen, mut moved) = (request.sources, VecDeque::new(), BTreeSet::new());
    let (shortcuts, evidence): (Vec<_>, Vec<_>) = request.findings.nulls_seen().partition(|null| null.is_shortcut);
    for null in evidence {
        if let Some(spot) = sources.locate(null.declared, &null.path) {
            if null.line_in_member.is_some_and(|line| !sources.may_have_run(spot.member, line)) {
                moved.insert(spot.member.file);
            }
            seen.push_back((spot, Reason { what_happened: null.evidence, birth: null.birth }));
        // A class without a source is a library's.
        } else if let Some(file) = sources.file_of(null.declared.class, None).map(|id| &sources.files[id]) {
            let why = misreading(file).unwrap_or("the source does not declare it as it ran".into());
            draft.pass_over(format!("{}: `{}` is left alone, since {why}", file.shown, null.declared.member));
        }
    }
    let spots = shortcuts.iter().filter_map(|null| sources.locate(null.declared, &null.path));
    draft.shortcuts.extend(spots);
    (seen, moved)
}

/// Why a file may not have been read as its compiler read it.
fn misreading(file: &SourceFile) -> Option<String> {
    if file.is_malformed {
        return Some(format!("the file is not {}: name its encoding with --encoding", file.encoding));
    }
    file.first_unparsed_line().map(|line| format!("what starts in line {line} cannot be parsed"))
}

/// What was seen comes first, so a spot keeps its own evidence. Nothing follows from a file that `is_stale`.
fn with_followers(
    sources: &Sources,
    annotator: &Annotator,
    mut pending: VecDeque<(Spot, Reason)>,
    is_stale: impl Fn(FileId) -> bool,
) -> BTreeMap<Spot, Reason> {
    let mut all = BTreeMap::new();
    while let Some((spot, reason)) = pending.pop_front() {
        if let Entry::Vacant(new) = all.entry(spot) {
            let spot = new.key();
            let followers = annotator.hierarchy().followers(spot).into_iter().filter(|_| !is_stale(spot.member.file));
            pending.extend(followers.map(|(other, why)| {
                (
                    other,
                    Reason { what_happened: format!("{why} {}", sources.describe(spot)), birth: reason.birth.clone() },
                )
            }));
            new.insert(reason);
        }
    }
    all
}
