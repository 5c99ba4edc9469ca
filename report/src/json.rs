//! The result for programs. `docs/reports.md` describes it.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::cause::Cause;
use crate::finding::Owner;
use crate::summary::Summary;

const FORMAT: u32 = 1;

pub(crate) fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let new = summary.sites.iter().flat_map(|site| &site.causes).map(|it| cause(summary, it, "new"));
    let known = summary.known.iter().map(|it| cause(summary, it, "known"));
    let modules = summary.modules.iter().filter(|it| !it.name.is_empty());
    let result = json!({
        "format": FORMAT,
        "passed": summary.passes(),
        "new": serde_json::Map::from_iter(Owner::ALL.map(|it| (it.name().into(), summary.new[it as usize].0.into()))),
        "causes": Vec::from_iter(new.chain(known)),
        "staleEntries": summary.silent,
        "losses": Vec::from_iter(summary.losses.iter().map(|loss| &loss.why)),
        "modules": Vec::from_iter(modules.map(|it| json!({ "name": it.name, "gaps": it.gaps }))),
    });
    serde_json::to_writer_pretty(&mut *out, &result)?;
    writeln!(out)
}

fn cause(summary: &Summary, cause: &Cause, state: &str) -> Value {
    let check = &cause.finding.check;
    json!({
        "kind": check.kind,
        "message": check.sentence(),
        "owner": cause.owner,
        "state": state,
        "at": check.site.to_string(),
        "blame": cause.finding.blame.to_string(),
        "born": Vec::from_iter(cause.births.iter().map(ToString::to_string)),
        "entry": cause.finding.baseline_entry(),
        "modules": Vec::from_iter(summary.modules_of(cause)),
    })
}
