//! A source file, with the lines that are violated, checked, proved or never reached.

use maud::{Markup, PreEscaped, html};
use nullrtc_sources::FileId;

use super::frame::{badges, name, page};
use super::model::{File, Model, Role, Violation};
use crate::finding::sentence;

const MOST_OPEN: usize = 4;
const MOST_JUMPS: usize = 200;

pub(super) fn render(model: &Model, id: FileId, file: &File) -> Markup {
    let source = &model.sources.files[id];
    let body = html! {
        h1 { (name(source.name())) }
        p.note { (name(&source.shown)) }
        @if !file.violations.is_empty() {
            nav #jumps {
                "Violations (" kbd { "n" } " next, " kbd { "p" } " previous): "
                @for (line, all) in file.violations.iter().take(MOST_JUMPS) { a.(class_of(model, all)) href={ "#L" (line) } { (line) } " " }
            }
        }
        p.legend {
            span.violated { "fails the build" } span.excused { "does not count" } span.checked { "checked" }
            @if model.summary.coverage.is_measured { span.unreached { "check never ran" } }
            span.proved { "proved" } "Open a marked line for the reason."
        }
        div.source tabindex="0" { @for (text, number) in model.lines(id).iter().zip(1..) { (line(model, file, number, text)) } }
    };
    page(model, source.name(), "../", body)
}

fn class_of(model: &Model, violations: &[Violation]) -> &'static str {
    if violations.iter().any(|it| model.summary.fails_by(model.items[it.item].entry)) { "violated" } else { "excused" }
}

fn line(model: &Model, file: &File, number: usize, text: &str) -> Markup {
    let marks = file.marks.get(&number).map_or(&[][..], Vec::as_slice);
    let violations = file.violations.get(&number).map_or(&[][..], Vec::as_slice);
    let code = html! { span.at { (number) } code { (PreEscaped(text)) } };
    let is_measured = model.summary.coverage.is_measured;
    let class = match marks {
        _ if !violations.is_empty() => class_of(model, violations),
        [] => return html! { div.line id={ "L" (number) } { (code) } },
        _ if marks.iter().all(|(mark, _)| mark.proof.is_some()) => "proved",
        _ if is_measured && marks.iter().any(|(mark, has_run)| mark.proof.is_none() && !has_run) => "unreached",
        _ => "checked",
    };
    let unbroken = marks.iter().filter(|(mark, _)| violations.iter().all(|it| it.check.message != mark.message));
    html! {
        details id={ "L" (number) } .violation[!violations.is_empty()] open[(1..=MOST_OPEN).contains(&violations.len())] {
            summary.line.(class) { (code) }
            ul.reasons {
                @for it in violations { li { (violation(model, it)) } }
                @for (mark, has_run) in unbroken {
                    li {
                        @match &mark.proof {
                            Some(proof) => { b { "Proved" } " by " (proof) ", so it cannot be that " },
                            None if is_measured && !has_run => { b { "Never ran" } ": the check in case " },
                            None => { b { "Checked" } ", in case " },
                        }
                        (sentence(&mark.message)) ". " span.note { "The contract is " (mark.reason) "." }
                    }
                }
            }
        }
    }
}

fn violation(model: &Model, Violation { item, check, role }: &Violation) -> Markup {
    let item = &model.items[*item];
    let cause = item.entry.cause.finding;
    let link = html! { a href={ "../" (item.page) } { (name(cause.check.sentence())) } };
    html! {
        @match role {
            Role::Fired => { b { "Fired" } ": " (link) @if cause.blame != check.site { ". To blame: " code { (name(&cause.blame.to_string())) } } },
            Role::Blamed => { b { "To blame" } ": " (link) },
            Role::Echo => { b { "Echo" } ": " (name(check.sentence())) ". It follows " (link) },
        }
        " " (badges(model, item.entry))
    }
}
