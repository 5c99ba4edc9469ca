//! The report in SARIF 2.1.0: a rule for each kind, and a result for each site with its causes.
//!
//! The blamed frames, the birthplaces and the echoes are related to it.

use std::collections::BTreeSet;
use std::io::{self, Write};

use nullrtc_sources::Sources;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::finding::{Frame, Owner};
use crate::summary::{Site, Summary};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'$');

/// One result at a time, since the tree of a large report would take ten times the memory of its findings.
pub(crate) fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let sites = summary.shown_sites();
    let kinds: BTreeSet<_> = sites.clone().map(|site| site.check.kind.as_str()).collect();
    let rules: Vec<_> = kinds.into_iter().map(rule).collect();
    let run = Run {
        original_uri_base_ids: json!({ "SRCROOT": { "description": message("The folder that holds the Java packages.") } }),
        results: Results(sites, summary.sources),
        tool: json!({ "driver": { "name": "nullrtc", "version": env!("CARGO_PKG_VERSION"), "rules": rules } }),
    };
    serde_json::to_writer_pretty(&mut *out, &Log { schema: SCHEMA, runs: [run], version: "2.1.0" })?;
    writeln!(out)
}

#[derive(Serialize)]
struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    runs: [Run<R>; 1],
    version: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<R> {
    original_uri_base_ids: Value,
    results: R,
    tool: Value,
}

struct Results<'s, Sites>(Sites, &'s Sources);

impl<'s, Sites: Iterator<Item = &'s Site<'s>> + Clone> Serialize for Results<'_, Sites> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone().map(|site| result(site, self.1)))
    }
}

fn rule(kind: &str) -> Value {
    json!({ "id": kind, "shortDescription": message(&format!("A check of kind {kind} failed at run time.")) })
}

fn result(site: &Site, sources: &Sources) -> Value {
    let blamed = site.blamed_elsewhere().map(|frame| (frame, format!("To blame: {frame}")));
    let born = site.births().into_iter().map(|birth| (&birth.at, format!("Born: {birth}")));
    let echoes = site.echoes().into_iter().map(|echo| (&echo.site, format!("Echo: {}", echo.sentence())));
    let related =
        blamed.chain(born).chain(echoes).zip(1..).map(|((frame, text), id)| related(frame, &text, id, sources));
    let mut properties = json!({ "owner": site.owner });
    if let Some(reason) = site.reasons().first() {
        properties["why"] = reason.to_string().into();
    }
    let identity = format!("{:016x}", xxh3_64(site.causes[0].finding.site_identity().as_bytes()));
    // GitHub matches alerts by the second alone.
    let fingerprints = json!({ "nullrtcSite/v1": identity, "primaryLocationLineHash": format!("{identity}:1") });
    json!({
        "ruleId": site.check.kind,
        "level": if site.owner == Owner::Main { "error" } else { "note" },
        "partialFingerprints": fingerprints,
        "properties": properties,
        "message": message(&site.check.message),
        "locations": [location(&site.check.site, sources)],
        "relatedLocations": Vec::from_iter(related),
    })
}

fn related(frame: &Frame, text: &str, id: u64, sources: &Sources) -> Value {
    let mut location = location(frame, sources);
    location["id"] = id.into();
    location["message"] = message(text);
    location
}

/// GitHub refuses a whole upload if one result has no physical location, so a frame without a line gets the first.
fn location(frame: &Frame, sources: &Sources) -> Value {
    let artifact = match frame.file_in(sources) {
        Some(file) => json!({ "uri": uri(sources.files[file].shown.split('/')) }),
        None => json!({ "uri": below_source_root(frame), "uriBaseId": "SRCROOT" }),
    };
    json!({
        "logicalLocations": [{ "fullyQualifiedName": format!("{}.{}", frame.class, frame.method), "kind": "member" }],
        "physicalLocation": { "artifactLocation": artifact, "region": { "startLine": frame.line.unwrap_or(1) } },
    })
}

/// A class file names its source without a folder, so the package stands in for one.
fn below_source_root(frame: &Frame) -> String {
    let (package, name) = frame.class.rsplit_once('.').unwrap_or(("", &frame.class));
    let usual = format!("{}.java", name.split('$').next().unwrap_or(name));
    uri(package.split_terminator('.').chain([frame.file.as_deref().unwrap_or(&usual)]))
}

fn uri<'s>(segments: impl Iterator<Item = &'s str>) -> String {
    Vec::from_iter(segments.map(|segment| utf8_percent_encode(segment, ESCAPED_IN_URI).to_string())).join("/")
}

/// A single brace would start a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}
