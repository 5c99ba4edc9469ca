//! The report for a pull request or a job summary.

use nullrtc_markdown::{code, code_cell, text};

use crate::summary::{Site, Summary, counted};

/// GitHub refuses a comment of more than 65,536 characters. These are the shares of the notes, sites and classes.
const ROOM: [usize; 3] = [4_000, 48_000, 8_000];
const MOST_FRAMES_OF_A_SITE: usize = 10;
const LONGEST_MESSAGE: usize = 1000;

pub(crate) fn render(summary: &Summary) -> String {
    let [for_notes, for_sites, for_classes] = ROOM;
    let mut page = format!("## nullrtc: {}\n", summary.headline());
    page += &within(for_notes, summary.notes().iter().map(|note| format!("\n{}.\n", text(note))), "more note");
    if summary.shown_sites().next().is_none() {
        return page;
    }
    page += "\n### By site\n\n";
    page += &within(for_sites, summary.shown_sites().map(|site| item(site, summary.has_other_owners())), "more site");
    page += "\n### By class to blame\n\n| class | findings | sites |\n| --- | ---: | ---: |\n";
    let rows = summary
        .culprits()
        .into_iter()
        .map(|it| format!("| {} | {} | {} |\n", code_cell(it.class), it.findings, it.sites));
    page + &within(for_classes, rows, "more class")
}

fn item(site: &Site, names_owner: bool) -> String {
    let message = &site.check.message[..site.check.message.floor_char_boundary(LONGEST_MESSAGE)];
    let owner = if names_owner { format!("**{}** ", site.owner.name()) } else { String::new() };
    let mut item = format!("- {owner}{}\n  - at {}\n", text(message), code(&site.check.site.to_string()));
    site.reasons().into_iter().for_each(|reason| item += &format!("  - {reason}\n"));
    let blamed = site.blamed_elsewhere().map(|frame| ("blame", frame.to_string()));
    let born = site.births().into_iter().map(|birth| ("born", birth.to_string()));
    let test = site.test().map(|test| ("test", test.to_string()));
    let mut frames =
        blamed.chain(born).chain(test).chain(site.echoes().into_iter().map(|it| ("echo", it.site.to_string())));
    for (role, frame) in frames.by_ref().take(MOST_FRAMES_OF_A_SITE) {
        item += &format!("  - {role} {}\n", code(&frame));
    }
    match frames.count() {
        0 => item,
        more => item + &format!("  - {more} more left out\n"),
    }
}

/// As many `parts` as fit, and a line on the rest.
fn within(room: usize, mut parts: impl Iterator<Item = String>, noun: &str) -> String {
    let mut text = String::new();
    while let Some(part) = parts.next() {
        if text.len() + part.len() > room {
            return text
                + &format!("\n{} left out; `nullrtc report` prints them all.\n", counted(1 + parts.count(), noun));
        }
        text += &part;
    }
    text
}
