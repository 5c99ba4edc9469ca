//! A source file, with the lines that are checked, proved or violated.

use maud::{Markup, PreEscaped, html};
use nullrtc_sources::FileId;

use super::frame::{badges, page};
use super::model::{File, Model};
use crate::finding::sentence;

pub(super) fn render(model: &Model, id: FileId, file: &File) -> Markup {
    let source = &model.sources.files[id];
    let body = html! {
        h1 { (source.name()) }
        p.note { (source.shown) }
        p.legend {
            span.violated { "violated" } span.checked { "checked" } span.proved { "proved unable to fail" }
            "Open a marked line for the reason."
        }
        div.source tabindex="0" { @for (text, number) in model.lines(id).iter().zip(1..) { (line(model, file, number, text)) } }
    };
    page(source.name(), "../", body)
}

fn line(model: &Model, file: &File, number: usize, text: &str) -> Markup {
    let marks = file.marks.get(&number).map_or(&[][..], Vec::as_slice);
    let violations = file.violations.get(&number).map_or(&[][..], Vec::as_slice);
    let code = html! { span.at { (number) } code { (PreEscaped(text)) } };
    let class = match marks {
        _ if !violations.is_empty() => "violated",
        [] => return html! { div.line id={ "L" (number) } { (code) } },
        _ if marks.iter().all(|mark| mark.proof.is_some()) => "proved",
        _ => "checked",
    };
    html! {
        details id={ "L" (number) } open[class == "violated" && violations.len() < 5] {
            summary.line.(class) title=(class) { (code) }
            ul.reasons {
                @for entry in violations.iter().map(|&index| &model.entries[index]) {
                    li { a href={ "../" (entry.page) } { (entry.finding.check.sentence()) } " " (badges(entry)) }
                }
                @for mark in marks {
                    li {
                        @match &mark.proof {
                            Some(proof) => { b { "Proved" } " by " (proof) ", so it cannot be that " },
                            None => { b { "Checked" } ", in case " },
                        }
                        (sentence(&mark.message)) ". " span.note { "The contract is " (mark.reason) "." }
                    }
                }
            }
        }
    }
}
