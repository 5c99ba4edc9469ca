//! What can be done about a finding, each with the text to paste and the file that it goes into.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::frame::name;
use super::model::{Item, Model};
use crate::Owner;
use crate::entry::State;

pub(super) fn remedies(model: &Model, item: &Item) -> Markup {
    let (entry, cause) = (item.entry, &item.entry.cause);
    let advice = match cause.owner {
        Owner::Main if entry.state == State::Acknowledged => "If the null is still meant, nothing needs doing.",
        Owner::Main => "If null is wrong here, mend the line that broke the promise.",
        Owner::Test => "If the test passes null on purpose, nothing needs doing. If a mock returned it, stub the call.",
        Owner::Library => "Only the library's authors can mend this.",
    };
    // Without the cause's check, its first echo would be the cause.
    let checks = BTreeSet::from_iter(cause.with_echoes().map(|finding| crate::suppressions::entry(&finding.check)));
    html! {
        h2 #remedies { "Remedies" }
        ol.remedies {
            li { (advice) }
            (nullable(model, item).unwrap_or_default())
            @if model.summary.fails_by(entry) {
                li #baseline {
                    "To put it off, add this line to "
                    @for (file, place) in model.summary.baselines_without(entry).into_iter().zip(0..) { @if place > 0 { " and " } code { (name(file)) } }
                    ". The check stays in force for other callers."
                    (paste(&cause.finding.baseline_entry()))
                }
            }
            li #suppression {
                "To remove the check for every caller, add this to " code { "nullrtc-suppressions.txt" } ", and name that file in "
                code { "nullrtc.toml" } " with " code { "suppressions = [\"nullrtc-suppressions.txt\"]" } "."
                (paste(&Vec::from_iter(checks).join("\n")))
            }
        }
    }
}

fn nullable(model: &Model, item: &Item) -> Option<Markup> {
    let remedy = model.annotator.remedy(item.promise.as_ref()?).ok()?;
    let file = &model.sources.files[remedy.file];
    let last = file.line_at(remedy.edits.iter().map(|edit| edit.end).max()?);
    Some(html! {
        li #nullable {
            "If null is allowed, replace "
            @if last > remedy.line { "lines " (remedy.line) " to " (last) } @else { "line " (remedy.line) }
            " of " code { (name(file.name())) } " with this."
            @if !item.entry.cause.echoes.is_empty() { " The next promise on the null's way is then the finding." }
            (paste(remedy.new_lines.trim_end()))
            @if let Some(import) = &remedy.import { "Then add this import." (paste(import.text.trim())) }
            @if let Some((_, requires)) = &remedy.requires { "Add this to " code { "module-info.java" } "." (paste(requires.text.trim())) }
        }
    })
}

fn paste(text: &str) -> Markup {
    html! { div.copyable { pre.paste { (text) } button.copy type="button" { "Copy" } } }
}
