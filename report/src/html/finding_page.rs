//! One finding or one crash: how bad it is, the promise, the trail, and the test that got there.

use maud::{Markup, html};

use super::frame::{badges, frame_link, name, page};
use super::model::{Item, Model};
use super::remedies::remedies;
use super::trail::{LINES_AROUND, born, excerpt, place, trail};
use crate::crash::{self, Crash};
use crate::entry::Entry;
use crate::rank::Rank;
use crate::record::Test;
use crate::summary::{counted, excuse};
use crate::trail::birth;

const DANGERS_WITH_SOURCE: usize = 5;

pub(super) fn render(model: &Model, item: &Item) -> Markup {
    let (entry, cause) = (item.entry, &item.entry.cause);
    let (check, fails) = (&cause.finding.check, model.summary.fails_by(entry));
    let mark = if fails { "violated" } else { "excused" };
    let modules = Vec::from_iter(model.summary.modules_of(entry)).join(", ");
    let breach = html! {
        (place(model, html! { b { "The promise is broken" } " at " }, &cause.finding.blame, LINES_AROUND, mark))
        @if check.site != cause.finding.blame { p { "The check sits at " (frame_link(model, &check.site)) "." } }
    };
    let body = html! {
        h1 { (name(check.sentence())) }
        p { (badges(model, entry)) @if let Some(jar) = &cause.record.jar { " in " code { (jar) } } " " a href="#remedies" { "Remedies" } }
        @if let Some(reason) = cause.record.reason { p { "It is " (cause.owner.name()) "'s, since " (reason) "." } }
        @if !model.summary.selection.failing.contains(&cause.owner) { p { "It fails no build, since " (excuse(cause.owner)) "." } }
        (claim(model, entry))
        h2 { "The promise" }
        (promise(model, item))
        h2 { "The trail of the null" }
        (trail(model, cause.births.first(), &cause.record.trail, breach))
        @if cause.births.len() > 1 {
            details { summary { "Other nulls that break it: " (cause.births.len() - 1) } @for birth in cause.births.iter().skip(1) { (born(model, birth)) } }
        }
        (dangers(model, entry, mark))
        @if !cause.echoes.is_empty() {
            details {
                summary { "The null went on: " (counted(cause.echoes.len(), "echo")) }
                ul { @for echo in &cause.echoes { li { (name(echo.check.sentence())) ", at " (frame_link(model, &echo.check.site)) } } }
            }
        }
        (test(model, cause.other_test()))
        @if model.summary.selection.modules.len() > 1 { p { "The tests of " (modules) " met it." } }
        (remedies(model, item))
    };
    page(model, check.sentence(), "../", body)
}

pub(super) fn render_crash(model: &Model, crash: &Crash) -> Markup {
    let birth = birth(crash.certain_trail()).map(|it| it.located(model.sources));
    let end = html! { @if let Some(at) = &crash.at { (place(model, html! { b { "The exception" } " is thrown at " }, at, LINES_AROUND, "violated")) } };
    let first = crash.cause().and_then(|(finding, owner)| {
        model.items.iter().find(|it| (it.entry.cause.finding, it.entry.cause.owner) == (finding, owner))
    });
    let body = html! {
        h1 { (name(&crash.sentence())) }
        p { span.kind { (crash::KIND) } }
        @if let Some(item) = first {
            p { "The first promise that this null broke: " a href={ "../" (item.page) } { (name(item.entry.cause.finding.check.sentence())) } "." }
        }
        h2 { "The trail of the null" }
        @if birth.is_none() { p { "Its birthplace is " (name(&crash.why_lost())) "." } }
        (trail(model, birth.as_ref(), crash.certain_trail(), end))
        (test(model, crash.test.as_ref()))
    };
    page(model, &crash.sentence(), "../", body)
}

fn claim(model: &Model, entry: &Entry) -> Markup {
    html! {
        @if let Some(claim) = entry.claim {
            p {
                @if claim.is_deliberate { "It fails no build, since the null is deliberate: it comes from under this suppression." }
                @else { "This suppression tells a static checker that there is no null here. That is false: the null comes from elsewhere." }
            }
            (excerpt(model, claim.suppression.0, model.summary.audit.get(claim.suppression).line, 0, "focus"))
        }
    }
}

fn promise(model: &Model, item: &Item) -> Markup {
    let check = &item.entry.cause.finding.check;
    let declared = item.promise.as_ref().and_then(|spot| Some((spot.member.file, model.sources.place_of(spot)?)));
    let member = crate::suppressions::member(check).replace('\'', r"'\''");
    html! {
        @if let Some((_, mark)) = model.mark_of(check) { p { "The contract is " (name(&mark.reason)) "." } } @else {
            p { "This command tells which annotation or default is behind it:" }
            pre.paste { "nullrtc explain CLASSES --member '" (member) "'" }
        }
        @if let Some((id, (file, offset))) = declared {
            p { a href={ "../" (model.files[&id].page) "#L" (file.line_at(offset)) } { (name(&file.shown)) } }
            (excerpt(model, id, file.line_at(offset), LINES_AROUND, "focus"))
        }
    }
}

fn dangers(model: &Model, entry: &Entry, mark: &str) -> Markup {
    html! {
        @match entry.rank {
            Rank::Crashed => h2 { "Where it crashed" },
            Rank::CanCrash => h2 { "Where it can crash" },
            Rank::Tolerated => { h2 { "It is tolerated" } p { "No use that can be seen would crash. Only the annotation is missing." } },
            Rank::Unranked => {},
        }
        ul.dangers {
            @for (danger, number) in entry.dangers.iter().zip(0..) {
                li {
                    @if number < DANGERS_WITH_SOURCE { (place(model, html! { (danger.how) " " }, &danger.at, 0, mark)) }
                    @else { (danger.how) " " (frame_link(model, &danger.at)) }
                }
            }
        }
    }
}

fn test(model: &Model, test: Option<&Test>) -> Markup {
    html! {
        @if let Some(test) = test {
            h2 { "The test that got there" }
            (place(model, html! { @if let Some(title) = &test.title { (title) ": " } }, &test.frame, LINES_AROUND, "focus"))
        }
    }
}
