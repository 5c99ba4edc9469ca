//! The first page: the verdict, what does not count and why, and the findings with the worst first.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::frame::{badges, name, page};
use super::model::{Item, Model};
use crate::Owner;
use crate::entry::State;
use crate::rank::Rank;
use crate::summary::counted;
use crate::trail::birth;

/// The others wait in a `template`, which a browser does not lay out. `filter.js` shows so many at a time.
const FIRST_ROWS: usize = 100;

pub(super) fn render(model: &Model) -> Markup {
    let (summary, headline) = (model.summary, model.summary.headline());
    let stale = summary.stale_entries();
    let body = html! {
        h1.verdict.alarm[!summary.passes()] { (headline) }
        ul.notes { @for note in [summary.notes_on_findings(|_| String::new()), summary.notes_on_the_run()].concat() { li { (note) "." } } }
        @if !model.crashes.is_empty() { (crashes(model)) }
        @if !model.items.is_empty() { (findings(model)) }
        @if !stale.is_empty() {
            details #stale {
                summary { "No longer firing, so free to leave the baseline: " (stale.len()) }
                ul { @for entry in stale { li { code { (name(entry)) } } } }
            }
        }
    };
    page(model, &headline, "", body)
}

fn crashes(model: &Model) -> Markup {
    html! {
        h2 { "NullPointerExceptions" }
        p.note { "Each has failed a test or ended a thread. They do not change the verdict." }
        ol #crashes .findings {
            @for (page, crash) in &model.crashes {
                li {
                    a href=(page) { (name(&crash.sentence())) }
                    @if let Some(test) = &crash.test { p { "in " code { (name(&test.to_string())) } } }
                    @let born = birth(crash.certain_trail()).map(|it| it.located(model.sources).to_string());
                    p { "born " code { (name(&born.unwrap_or_else(|| crash.why_lost()))) } }
                }
            }
        }
    }
}

/// Where something fails the build, the list starts with that alone, so that it adds up to the headline.
fn findings(model: &Model) -> Markup {
    let (first, rest) = model.items.split_at(model.items.len().min(FIRST_ROWS));
    let has_failing = model.items.iter().any(|item| model.summary.fails_by(item.entry));
    let choice = |id: &str, title: &str, values: &[&str]| {
        html! {
            label { (title) select id=(id) { option value="" { "all" } @for value in values { option { (value) } } } }
        }
    };
    html! {
        h2 { "Findings, the worst first" }
        form #filter role="search" {
            label { "Search" input #search type="search" placeholder="Class, method, test or kind (/)"; }
            label {
                "Show"
                select #show {
                    option value="" { "all" }
                    option value="failing" selected[has_failing] { "failing" }
                    @for state in [State::New, State::Known, State::Acknowledged] { option { (state.name()) } }
                }
            }
            (choice("owner", "Owner", &Owner::ALL.map(Owner::name)))
            (choice("rank", "Rank", &Rank::KNOWN.map(Rank::name)))
        }
        p.note { span #count role="status" {} " " button #widen type="button" hidden {} }
        ol #findings .findings data-step=(FIRST_ROWS) { @for item in first { (row(model, item)) } }
        template #rest { @for item in rest { (row(model, item)) } }
        button #more type="button" hidden { "Show more" }
        script src="filter.js" {}
    }
}

fn row(model: &Model, Item { entry, page, .. }: &Item) -> Markup {
    let cause = &entry.cause;
    let tests = cause.records.iter().filter_map(|record| Some(record.test.as_ref()?.to_string()));
    let echoes = cause
        .with_echoes()
        .flat_map(|it| [it.check.site.to_string(), it.blame.to_string(), it.check.sentence().into()]);
    let modules = model.summary.modules_of(entry).map(String::from);
    let hidden =
        BTreeSet::from_iter(tests.chain(echoes).chain(modules).chain(cause.births.iter().map(ToString::to_string)));
    let show = format!("{}{}", entry.state.name(), if model.summary.fails_by(entry) { ",failing" } else { "" });
    html! {
        li.sibling[entry.shares_birth] data-show=(show) data-owner=(cause.owner.name()) data-rank=(entry.rank.name())
            data-words=(Vec::from_iter(hidden).join(" ")) {
            a href=(page) { (name(cause.finding.check.sentence())) }
            " "
            p {
                (badges(model, entry)) " " code { (name(&cause.finding.blame.to_string())) }
                @if !cause.echoes.is_empty() { " and " (counted(cause.echoes.len(), "echo")) }
            }
            @if let Some(birth) = cause.births.first() {
                p { @if entry.shares_birth { "also " } "born " code { (name(&birth.to_string())) } }
            }
        }
    }
}
