//! A trail, step by step on the source.

use maud::{Markup, PreEscaped, html};
use nullrtc_sources::FileId;

use super::frame::{frame_link, name};
use super::model::Model;
use crate::finding::Frame;
use crate::trail::{Birth, Step, told};

pub(super) const LINES_AROUND: usize = 2;

/// `last` is the item of the list that says how the trail ends.
pub(super) fn trail(model: &Model, birth: Option<&Birth>, steps: &[Step], last: Markup) -> Markup {
    html! {
        ol.trail {
            @if let Some(birth) = birth { li { (born(model, birth)) } }
            @for (step, phrase) in told(steps) { li { (place(model, html! { (name(&phrase)) " at " }, &step.at, 0, "focus")) } }
            li { (last) }
        }
    }
}

pub(super) fn born(model: &Model, birth: &Birth) -> Markup {
    let words = html! {
        @if birth.is_lost { b { "The trail is lost" } " before " } @else {
            b { "Born" } @if let Some(how) = &birth.how { " as " (name(how)) "," } " at "
        }
    };
    place(model, words, &birth.at, LINES_AROUND, "focus")
}

/// `words` lead up to the frame.
pub(super) fn place(model: &Model, words: Markup, frame: &Frame, around: usize, class: &str) -> Markup {
    html! {
        p { (words) (frame_link(model, frame)) }
        @if let Some((id, line)) = frame.file_in(model.sources).zip(frame.line_number()) { (excerpt(model, id, line, around, class)) }
    }
}

pub(super) fn excerpt(model: &Model, id: FileId, line: usize, around: usize, class: &str) -> Markup {
    let (all, first) = (model.lines(id), line.saturating_sub(around).max(1));
    let lines = all.get(first - 1..).unwrap_or_default().iter().zip(first..=line.saturating_add(around));
    html! {
        div.source {
            @for (text, number) in lines {
                div.line.(if number == line { class } else { "" }) { span.at { (number) } code { (PreEscaped(text)) } }
            }
        }
    }
}
