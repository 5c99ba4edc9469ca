//! The result for programs. `docs/reports.md` describes it.

use std::io::{self, Write};

use nullrtc_sources::FileId;
use serde_json::{Value, json};

use crate::coverage::Tally;
use crate::crash::Crash;
use crate::entry::Entry;
use crate::finding::Owner;
use crate::summary::Summary;
use crate::trail::birth;

const FORMAT: u32 = 1;

pub(crate) fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let modules = summary.selection.modules.iter().filter(|it| !it.name.is_empty());
    let suppressions = summary.standings.iter().map(|&(standing, id)| {
        json!({ "file": summary.sources.files[id.0].shown, "line": summary.audit.get(id).line, "standing": standing.name() })
    });
    let result = json!({
        "format": FORMAT,
        "passed": summary.passes(),
        "new": serde_json::Map::from_iter(Owner::ALL.map(|it| (it.name().into(), summary.count_of_new(it).into()))),
        "causes": Vec::from_iter(summary.listed().map(|entry| cause(summary, entry))),
        "dereferences": Vec::from_iter(summary.crashes().map(|crash| dereference(summary, crash))),
        "suppressions": Vec::from_iter(suppressions),
        "coverage": summary.coverage.is_measured.then(|| coverage(summary)),
        "staleEntries": summary.stale_entries(),
        "losses": Vec::from_iter(summary.losses.iter().map(|loss| &loss.why)),
        "modules": Vec::from_iter(modules.map(|it| json!({ "name": it.name, "gaps": it.gaps }))),
    });
    serde_json::to_writer_pretty(&mut *out, &result)?;
    writeln!(out)
}

fn cause(summary: &Summary, entry: &Entry) -> Value {
    let (cause, check) = (&entry.cause, &entry.cause.finding.check);
    json!({
        "kind": check.kind,
        "message": check.sentence(),
        "owner": cause.owner,
        "state": entry.state.name(),
        "rank": entry.rank.name(),
        "at": check.site.to_string(),
        "blame": cause.finding.blame.to_string(),
        "born": Vec::from_iter(cause.births.iter().map(ToString::to_string)),
        "places": Vec::from_iter(entry.dangers.iter().map(|danger| danger.at.to_string())),
        "entry": cause.finding.baseline_entry(),
        "modules": Vec::from_iter(summary.modules_of(entry)),
    })
}

fn dereference(summary: &Summary, crash: &Crash) -> Value {
    json!({
        "message": crash.sentence(),
        "at": crash.at.as_ref().map(ToString::to_string),
        "born": birth(crash.certain_trail()).map_or_else(|| crash.why_lost(), |it| it.located(summary.sources).to_string()),
        "test": crash.test.as_ref().map(ToString::to_string),
    })
}

fn coverage(summary: &Summary) -> Value {
    let names = |files: &[FileId]| Vec::from_iter(files.iter().map(|&id| &summary.sources.files[id].shown));
    let packages = summary.coverage.packages.iter();
    let packages =
        packages.map(|(name, Tally { checks, ran, .. })| (name.to_string(), json!({ "checks": checks, "ran": ran })));
    json!({
        "packages": serde_json::Map::from_iter(packages),
        "withoutContracts": names(&summary.coverage.without_contracts),
        "neverLoaded": names(&summary.coverage.never_loaded),
    })
}
