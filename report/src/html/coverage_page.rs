//! Which contracts the tests have reached, by package and file.

use std::collections::BTreeMap;

use maud::{Markup, html};
use nullrtc_sources::FileId;

use super::frame::{file_link, name, page};
use super::model::Model;
use crate::coverage::Tally;
use crate::summary::counted;

pub(super) const PATH: &str = "contracts.html";

pub(super) fn render(model: &Model) -> Markup {
    let coverage = &model.summary.coverage;
    let mut files = BTreeMap::<&str, Vec<_>>::new();
    coverage.files.keys().for_each(|&id| files.entry(&model.sources.files[id].package).or_default().push(id));
    let body = html! {
        h1 { (coverage.sentence().unwrap_or("Which contracts ran".into())) }
        @if !coverage.is_measured { p { "That is not known. It takes a JVM that ran under the agent with trails, and was not killed." } }
        table {
            thead { tr { @for title in ["Package", "Checks", "Ran", "Proved"] { th scope="col" { (title) } } } }
            tbody {
                @for (package, tally) in coverage.packages.iter().filter(|(_, it)| it.checks + it.proved > 0) {
                    (row(model, package, *tally, files.get(package).map_or(&[], Vec::as_slice)))
                }
            }
        }
        (list(model, "without contracts", "They ran, but no annotation or default covers them.", &coverage.without_contracts))
        (list(model, "never loaded", "No test has loaded a class of theirs, so their checks are not counted.", &coverage.never_loaded))
    };
    page(model, "Contracts", "", body)
}

fn row(model: &Model, package: &str, Tally { checks, ran, proved }: Tally, files: &[FileId]) -> Markup {
    let (package, is_measured) =
        (name(if package.is_empty() { "(unnamed)" } else { package }), model.summary.coverage.is_measured);
    html! {
        tr {
            th scope="row" {
                @if files.is_empty() { (package) } @else {
                    details {
                        summary { (package) }
                        ul {
                            @for &id in files {
                                @let file = model.summary.coverage.of_file(id);
                                li { (file_link(model, id, None)) @if is_measured { span.note { " " (file.ran) " of " (file.checks) } } }
                            }
                        }
                    }
                }
            }
            td { (checks) }
            td { @if is_measured { meter value=(ran) max=(checks) aria-hidden="true" {} " " (ran) } }
            td { (proved) }
        }
    }
}

fn list(model: &Model, what: &str, meaning: &str, files: &[FileId]) -> Markup {
    html! {
        @if !files.is_empty() {
            h2 { (counted(files.len(), "file")) " " (what) }
            p.note { (meaning) }
            ul { @for &id in files { li { (file_link(model, id, None)) " " span.note { (name(&model.sources.files[id].package)) } } } }
        }
    }
}
