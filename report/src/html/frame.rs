//! What all pages share. `maud` escapes every text, so names and source stay text.

use maud::{DOCTYPE, Markup, html};
use nullrtc_sources::FileId;

use super::model::Model;
use super::{coverage_page, suppression_page};
use crate::entry::Entry;
use crate::finding::Frame;
use crate::rank::Rank;

/// `up` leads from the page to the report's folder.
pub(super) fn page(model: &Model, title: &str, up: &str, body: Markup) -> Markup {
    let context = model.summary.selection.context;
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · " (context.project) " · nullrtc" }
                link rel="icon" href="data:,";
                link rel="stylesheet" href={ (up) "report.css" };
                script src={ (up) "page.js" } defer {}
            }
            body {
                header {
                    a.project href={ (up) "index.html" } { "nullrtc · " (context.project) }
                    nav {
                        a href={ (up) (coverage_page::PATH) } { "Contracts" }
                        a href={ (up) (suppression_page::PATH) } { "Suppressions" }
                    }
                    @if let Some(date) = &context.date { span.note { "Tests ran " time { (date) } } }
                }
                main { (body) }
            }
        }
    }
}

/// Only what fails the build is red.
pub(super) fn badges(model: &Model, entry: &Entry) -> Markup {
    let fails = model.summary.fails_by(entry);
    html! {
        span.badge.alarm[fails] { (entry.state.name()) ", " (entry.cause.owner.name()) } " "
        @if entry.rank != Rank::Unranked { span.badge.alarm[fails && entry.rank == Rank::Crashed] { (entry.rank.name()) } " " }
        @if entry.claim.is_some_and(|it| !it.is_deliberate) { span.badge.alarm[fails] { "false claim" } " " }
        span.kind { (entry.cause.finding.check.kind) }
    }
}

/// A long name that breaks between its parts on a narrow screen, and not inside one.
pub(super) fn name(text: &str) -> Markup {
    html! { @for part in text.split_inclusive(['.', '(', '/', '#', ',']) { (part) wbr; } }
}

/// From a page in one of the report's folders.
pub(super) fn frame_link(model: &Model, frame: &Frame) -> Markup {
    let text = html! { code { (name(&frame.to_string())) } };
    match frame.file_in(model.sources).and_then(|id| model.files.get(&id)) {
        Some(file) => html! { a href={ "../" (file.page) "#L" (frame.line.unwrap_or(1)) } { (text) } },
        None => text,
    }
}

/// From a page at the report's top.
pub(super) fn file_link(model: &Model, id: FileId, line: Option<usize>) -> Markup {
    let text = html! { (name(model.sources.files[id].name())) @if let Some(line) = line { ":" (line) } };
    match model.files.get(&id) {
        Some(file) => html! { a href={ (file.page) @if let Some(line) = line { "#L" (line) } } { (text) } },
        None => text,
    }
}
