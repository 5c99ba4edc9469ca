//! What all pages share. `maud` escapes every text, so names and source stay text.

use maud::{DOCTYPE, Markup, html};

use super::model::{Entry, Model};
use crate::finding::Frame;

/// `up` leads from the page to the report's folder.
pub(super) fn page(title: &str, up: &str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · nullrtc" }
                link rel="icon" href="data:,";
                link rel="stylesheet" href={ (up) "report.css" };
            }
            body {
                header { a href={ (up) "index.html" } { "nullrtc report" } }
                main { (body) }
            }
        }
    }
}

pub(super) fn badges(entry: &Entry) -> Markup {
    let (owner, status) = (entry.cause.owner.name(), status(entry));
    html! { span.badge.(owner).(status) { (status) ", " (owner) } " " span.kind { (entry.finding.check.kind) } }
}

pub(super) fn status(entry: &Entry) -> &'static str {
    if entry.is_known { "known" } else { "new" }
}

/// From a page in one of the report's folders.
pub(super) fn frame_link(model: &Model, frame: &Frame) -> Markup {
    html! {
        @match frame.file_in(model.sources).and_then(|id| model.files.get(&id)) {
            Some(file) => a href={ "../" (file.page) "#L" (frame.line.unwrap_or(1)) } { code { (frame) } },
            None => code { (frame) },
        }
    }
}
