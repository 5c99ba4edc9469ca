//! The report in SARIF 2.1.0: a rule for each kind, and a result for each check that fired and each exception.
//!
//! The blamed frames, the birthplaces, the places where it can crash and the echoes are related to it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use nullrtc_sources::Sources;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::crash::{self, Crash};
use crate::entry::Entry;
use crate::finding::{Frame, Owner};
use crate::summary::Summary;
use crate::trail::birth;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'$');

/// One result at a time, since the tree of a large report would take ten times the memory of its findings.
pub(crate) fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    // An alert belongs to a check, so that it outlasts the callers that come and go.
    let mut by_check = BTreeMap::<_, Vec<_>>::new();
    summary.shown().for_each(|it| by_check.entry((it.cause.owner, &it.cause.finding.check)).or_default().push(it));
    let kinds = by_check.keys().map(|(_, check)| check.kind.as_str()).chain(summary.crashes().map(|_| crash::KIND));
    let kinds = BTreeSet::from_iter(kinds);
    let of_checks = by_check.values().map(|entries| result(entries, summary.sources));
    let results = of_checks.chain(summary.crashes().filter_map(|crash| crash_result(crash, summary.sources)));
    let rules: Vec<_> = kinds.into_iter().map(rule).collect();
    let run = Run {
        original_uri_base_ids: json!({ "SRCROOT": { "description": message("The folder that holds the Java packages.") } }),
        results: Results(results),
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

struct Results<All>(All);

impl<All: Iterator<Item = Value> + Clone> Serialize for Results<All> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn rule(kind: &str) -> Value {
    let text = match kind {
        crash::KIND => "A NullPointerException failed a test or ended a thread.".into(),
        _ => format!("A check of kind {kind} failed at run time."),
    };
    json!({ "id": kind, "shortDescription": message(&text) })
}

/// `entries` share a check and an owner, and the first is the worst.
fn result(entries: &[&Entry], sources: &Sources) -> Value {
    let (first, causes) = (entries[0], entries.iter().map(|entry| &entry.cause));
    let check = &first.cause.finding.check;
    let blamed = causes.clone().map(|it| &it.finding.blame).filter(|&frame| *frame != check.site);
    let born = BTreeSet::from_iter(causes.clone().flat_map(|it| &it.births));
    let echoes = BTreeSet::from_iter(causes.flat_map(|it| &it.echoes).map(|echo| &echo.check));
    let places = blamed
        .map(|frame| (frame, format!("To blame: {frame}")))
        .chain(born.into_iter().map(|birth| (&birth.at, format!("Born: {birth}"))))
        .chain(first.dangers.iter().map(|it| (&it.at, format!("Rank {}: {} {}", first.rank.name(), it.how, it.at))))
        .chain(echoes.into_iter().map(|echo| (&echo.site, format!("Echo: {}", echo.sentence()))));
    let mut properties = json!({ "owner": first.cause.owner, "rank": first.rank.name() });
    if let Some(reason) = first.cause.record.reason {
        properties["why"] = reason.to_string().into();
    }
    json!({
        "ruleId": check.kind,
        "level": if first.cause.owner == Owner::Main { "error" } else { "note" },
        "partialFingerprints": fingerprints(&first.cause.finding.site_identity()),
        "properties": properties,
        "message": message(&check.message),
        "locations": [location(&check.site, sources)],
        "relatedLocations": Vec::from_iter(places.zip(1..).map(|((frame, text), id)| related(frame, &text, id, sources))),
    })
}

/// `None` for one that has no place.
fn crash_result(crash: &Crash, sources: &Sources) -> Option<Value> {
    let (at, born) = (crash.at.as_ref()?, birth(crash.certain_trail()).map(|it| it.located(sources)));
    let test = crash.test.as_ref().map(|it| (&it.frame.class, &it.frame.method));
    Some(json!({
        "ruleId": crash::KIND,
        "level": "warning",
        "partialFingerprints": fingerprints(&format!("{} {} {test:?}", at.class, at.method)),
        "message": message(&format!("nullrtc[{}]: {}", crash::KIND, crash.sentence())),
        "locations": [location(at, sources)],
        "relatedLocations": Vec::from_iter(born.map(|birth| related(&birth.at, &format!("Born: {birth}"), 1, sources))),
    }))
}

/// GitHub matches alerts by the second alone.
fn fingerprints(identity: &str) -> Value {
    let hash = format!("{:016x}", xxh3_64(identity.as_bytes()));
    json!({ "nullrtcSite/v1": hash, "primaryLocationLineHash": format!("{hash}:1") })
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

pub(crate) fn uri<'s>(segments: impl Iterator<Item = &'s str>) -> String {
    Vec::from_iter(segments.map(|segment| utf8_percent_encode(segment, ESCAPED_IN_URI).to_string())).join("/")
}

/// A single brace would start a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}
