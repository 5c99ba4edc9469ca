//! From each null to its declaration, and on to the declarations that must follow.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use nullrtc_sources::{FileId, Hierarchy, Insertion, Obstacle, Sources, Spot};

use crate::{Change, Outcome, Request};

pub(crate) fn propose(request: Request) -> Outcome {
    let sources = request.sources;
    let (mut seen, mut moved, mut passed_over) = (VecDeque::new(), BTreeSet::new(), BTreeSet::new());
    for null in request.findings.nulls_seen() {
        match sources.locate(null.declared, &null.path) {
            Some(spot) => {
                moved.extend(
                    null.line_in_member
                        .filter(|&line| !sources.may_have_run(spot.member, line))
                        .map(|_| spot.member.file),
                );
                seen.push_back((spot, null.evidence));
            }
            // A class without a source is a library's.
            None => passed_over.extend(sources.file_of(null.declared.class, None).map(|file| {
                let (file, member) = (&sources.files[file].shown, null.declared.member);
                format!("{file}: `{member}` is left alone, since the source does not declare it as it ran")
            })),
        }
    }
    let is_stale = |file: FileId| {
        moved.contains(&file) || request.time_of_run.is_some() && sources.files[file].modified > request.time_of_run
    };
    let usual = sources.usual_annotation();
    let mut by_file = BTreeMap::<FileId, BTreeMap<Insertion, String>>::new();
    for (spot, evidence) in with_followers(sources, seen, is_stale) {
        let (id, what) = (spot.member.file, sources.describe(&spot));
        let file = &sources.files[id];
        match sources.insertion(&spot, &sources.annotation_in(file, &usual)) {
            Err(Obstacle::Nullable) => {}
            _ if file.is_generated() => {
                _ = passed_over.insert(format!("{} is left alone, since it is generated", file.shown))
            }
            _ if is_stale(id) => {
                passed_over.insert(format!("{} is left alone, since it changed after the run", file.shown));
            }
            Err(why) => {
                _ = passed_over.insert(format!("{}: {what} is left alone, since {why}; {evidence}", file.shown))
            }
            Ok(insertion) => {
                let line = file.line_at(insertion.offset);
                by_file
                    .entry(id)
                    .or_default()
                    .entry(insertion)
                    .or_insert(format!("{}:{line}: {what}: {evidence}", file.shown));
            }
        }
    }
    let change = |(id, proposals): (FileId, BTreeMap<Insertion, String>)| {
        let file = &sources.files[id];
        let import = file.import(&sources.annotation_in(file, &usual).name);
        Change {
            path: file.path.clone(),
            shown: file.shown.clone(),
            old: Some(file.bytes.clone()),
            new: file.edited(import.iter().chain(proposals.keys())),
            evidence: proposals.into_values().collect(),
        }
    };
    Outcome { changes: by_file.into_iter().map(change).collect(), passed_over: passed_over.into_iter().collect() }
}

/// What was seen comes first, so a spot keeps its own evidence. Nothing follows from a file that `is_stale`.
fn with_followers(
    sources: &Sources,
    mut pending: VecDeque<(Spot, String)>,
    is_stale: impl Fn(FileId) -> bool,
) -> BTreeMap<Spot, String> {
    let (hierarchy, mut all) = (Hierarchy::of(sources), BTreeMap::new());
    while let Some((spot, evidence)) = pending.pop_front() {
        if let Entry::Vacant(new) = all.entry(spot) {
            let spot = new.key();
            let followers = hierarchy.followers(spot).into_iter().filter(|_| !is_stale(spot.member.file));
            pending.extend(followers.map(|(other, why)| (other, format!("{why} {}", sources.describe(spot)))));
            new.insert(evidence);
        }
    }
    all
}
