//! The first page: the findings by owner, and what was in force in each package.

use maud::{Markup, html};

use super::frame::{badges, page, status};
use super::model::{Entry, Model, Package};
use crate::Owner;
use crate::summary::counted;

/// The others wait in a `template`, which a browser does not lay out. `filter.js` shows so many at a time.
const FIRST_ROWS: usize = 100;

pub(super) fn render(model: &Model) -> Markup {
    let headline = model.summary.headline();
    let body = html! {
        h1 { (headline) }
        ul.owners { @for owner in Owner::ALL { (owner_card(model, owner)) } }
        @for note in model.summary.notes_on_the_run() { p.note { (note) "." } }
        @if !model.entries.is_empty() { (findings(model)) }
        @if !model.packages.is_empty() { (packages(model)) }
    };
    page(&headline, "", body)
}

fn owner_card(model: &Model, owner: Owner) -> Markup {
    let new = model.summary.new[owner as usize].0;
    let known = model.summary.known.iter().filter(|cause| cause.owner == owner).count();
    let meaning = match owner {
        Owner::Main => "Your own code broke a contract",
        Owner::Test => "A test or a mock gave the null",
        Owner::Library => "A library broke a contract",
    };
    html! {
        li.(owner.name()).alarm[owner == Owner::Main && new > 0] {
            h2 { (owner.name()) }
            p { strong { (new) } " new, " (known) " known" }
            p.note { (meaning) }
        }
    }
}

fn findings(model: &Model) -> Markup {
    let (first, rest) = model.entries.split_at(model.entries.len().min(FIRST_ROWS));
    html! {
        h2 { "Findings" }
        form #filter role="search" {
            label { "Search" input #search type="search" placeholder="Class, method or kind (/)"; }
            label { "Owner" select #owner { option value="" { "all" } @for it in Owner::ALL { option { (it.name()) } } } }
            label { "Status" select #status { option value="" { "all" } option { "new" } option { "known" } } }
        }
        p #count .note role="status" {}
        ol #findings .findings data-step=(FIRST_ROWS) { @for entry in first { (row(entry)) } }
        template #rest { @for entry in rest { (row(entry)) } }
        button #more type="button" hidden { "Show more" }
        script src="filter.js" {}
    }
}

fn row(entry: &Entry) -> Markup {
    html! {
        li data-owner=(entry.cause.owner.name()) data-status=(status(entry)) {
            a href=(entry.page) { (entry.finding.check.sentence()) }
            " "
            p {
                (badges(entry)) " " code { (entry.finding.blame) }
                @if !entry.cause.echoes.is_empty() { " and " (counted(entry.cause.echoes.len(), "echo")) }
            }
        }
    }
}

fn packages(model: &Model) -> Markup {
    html! {
        h2 { "Packages" }
        p.note { "A file counts as checked code once a class of it has run under a default such as @NullMarked." }
        table {
            thead { tr { @for title in ["Package", "Checked code", "Checks", "Proved", "Findings"] { th scope="col" { (title) } } } }
            tbody { @for (name, package) in &model.packages { (package_row(model, name, package)) } }
        }
    }
}

fn package_row(model: &Model, name: &str, package: &Package) -> Markup {
    let name = if name.is_empty() { "(unnamed)" } else { name };
    let pages =
        Vec::from_iter(package.files.iter().filter_map(|id| Some((&model.sources.files[*id], model.files.get(id)?))));
    let checked = pages.iter().filter(|(_, file)| file.is_checked_code).count();
    html! {
        tr {
            th scope="row" {
                @if pages.is_empty() { (name) } @else {
                    details {
                        summary { (name) }
                        ul { @for (source, file) in &pages { li { a href=(file.page) { (source.name()) } } } }
                    }
                }
            }
            td {
                @if package.files.is_empty() { (counted(package.checked_classes, "class")) } @else {
                    meter value=(checked) max=(package.files.len()) aria-hidden="true" {}
                    " " (checked) " of " (counted(package.files.len(), "file"))
                }
            }
            td { (package.checks) }
            td { (package.proved) }
            td { (package.findings) }
        }
    }
}
