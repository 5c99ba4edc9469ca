//! One finding: the promise, the line that broke it, the trail, the test that got there, and what can be done.

use maud::{Markup, PreEscaped, html};
use nullrtc_sources::FileId;

use super::frame::{badges, frame_link, page};
use super::model::{Entry, Model};
use crate::Owner;
use crate::finding::Frame;
use crate::summary::counted;
use crate::trail::told;

const LINES_AROUND: usize = 2;

pub(super) fn render(model: &Model, entry: &Entry) -> Markup {
    let (check, blame) = (&entry.finding.check, &entry.finding.blame);
    let body = html! {
        h1 { (check.sentence()) }
        p { (badges(entry)) @if let Some(jar) = &entry.cause.record.jar { " in " code { (jar) } } }
        @if let Some(reason) = entry.cause.record.reason { p { "It is " (entry.cause.owner.name()) "'s, since " (reason) "." } }
        h2 { "The promise" }
        (promise(model, entry))
        h2 { "The line that broke it" }
        (place(model, blame, "violated"))
        @if check.site != *blame { p { "The check sits at " (frame_link(model, &check.site)) "." } }
        (trail(model, entry))
        @if let Some(test) = entry.cause.other_test() {
            h2 { "The test that got there" }
            @if let Some(title) = &test.title { p { (title) } }
            (place(model, &test.frame, "focus"))
        }
        @if !entry.cause.echoes.is_empty() {
            details.echoes {
                summary { "The null went on: " (counted(entry.cause.echoes.len(), "echo")) }
                ul { @for echo in &entry.cause.echoes { li { (echo.check.sentence()) ", at " (frame_link(model, &echo.check.site)) } } }
            }
        }
        h2 { "Remedies" }
        (remedies(model, entry))
    };
    page(check.sentence(), "../", body)
}

fn promise(model: &Model, entry: &Entry) -> Markup {
    let check = &entry.finding.check;
    let marks = model.summary.findings.classes.iter().flat_map(|classes| classes.marks_of(&check.site.class));
    let distance = |line: u16| check.site.line.map(|own| own.abs_diff(line.into()));
    let mark = marks.filter(|mark| mark.message == check.message).min_by_key(|mark| distance(mark.line));
    let declared = entry.promise.as_ref().and_then(|spot| Some((spot.member.file, model.sources.place_of(spot)?)));
    html! {
        @if let Some(mark) = mark { p { "The contract is " (mark.reason) "." } } @else {
            p { "This command tells which annotation or default is behind it:" }
            pre.paste { "nullrtc explain CLASSES --member " (shell_word(&crate::suppressions::entry(check))) }
        }
        @if let Some((id, (file, offset))) = declared { (excerpt(model, id, file.line_at(offset), "focus")) }
    }
}

fn trail(model: &Model, entry: &Entry) -> Markup {
    html! {
        @for (birth, index) in entry.cause.births.iter().zip(0..) {
            h2 {
                @if birth.is_lost { "The trail is lost before this line" }
                @else if index == 0 { "Where the null was born" } @else { "Where another was born" }
            }
            @if let Some(how) = &birth.how { p { "It is " (how) "." } }
            (place(model, &birth.at, "focus"))
            @if index == 0 {
                ol.trail { @for (step, phrase) in told(&entry.cause.record.trail) { li { (phrase) ", at " (frame_link(model, &step.at)) } } }
            }
        }
    }
}

fn place(model: &Model, frame: &Frame, class: &str) -> Markup {
    html! {
        p { (frame_link(model, frame)) }
        @if let Some((id, line)) = frame.file_in(model.sources).zip(frame.line_number()) { (excerpt(model, id, line, class)) }
    }
}

fn excerpt(model: &Model, id: FileId, line: usize, class: &str) -> Markup {
    let around = model.lines(id).iter().zip(1..).skip(line.saturating_sub(LINES_AROUND + 1)).take(2 * LINES_AROUND + 1);
    html! {
        figure {
            figcaption { a href={ "../" (model.files[&id].page) "#L" (line) } { (model.sources.files[id].shown) } }
            div.source tabindex="0" {
                @for (text, number) in around {
                    div.line.(if number == line { class } else { "" }) { span.at { (number) } code { (PreEscaped(text)) } }
                }
            }
        }
    }
}

fn remedies(model: &Model, entry: &Entry) -> Markup {
    let finding = entry.finding;
    let advice = match entry.cause.owner {
        Owner::Main => "If null is wrong here, mend the line that broke the promise.",
        Owner::Test => "If the test passes null on purpose, nothing needs doing. If a mock returned it, stub the call.",
        Owner::Library => "Only the library's authors can mend this. It fails no build unless you ask for that.",
    };
    html! {
        ol.remedies {
            li { (advice) }
            (nullable(model, entry).unwrap_or_default())
            @if !entry.is_known {
                li {
                    "To put it off, add this line to the baseline. The check stays in force for other callers."
                    pre.paste { (finding.baseline_entry()) }
                }
            }
            li {
                "To remove the check for every caller, add this line to a suppression file."
                pre.paste { (crate::suppressions::entry(&finding.check)) }
            }
        }
    }
}

fn nullable(model: &Model, entry: &Entry) -> Option<Markup> {
    let remedy = model.annotator.remedy(entry.promise.as_ref()?).ok()?;
    Some(html! {
        li {
            "If null is allowed, say so in line " (remedy.line) " of " (model.sources.files[remedy.file].name()) ":"
            pre.paste { (remedy.new_lines.trim()) }
            @for edit in remedy.import.iter().chain(remedy.requires.iter().map(|(_, edit)| edit)) { pre.paste { (edit.text.trim()) } }
        }
    })
}

fn shell_word(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
