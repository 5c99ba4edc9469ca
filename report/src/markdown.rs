//! The report for a pull request or a job summary.

use nullrtc_markdown::{code, text};

use crate::facts::{Fact, of_crash, of_entry};
use crate::finding::Frame;
use crate::sarif::uri;
use crate::summary::{Summary, counted};
use crate::text::stale_notes;

/// GitHub refuses a comment of more than 65,536 characters. These are the shares of the notes, crashes and findings.
const ROOM: [usize; 3] = [4_000, 12_000, 46_000];
const MOST_FACTS: usize = 14;
const MOST_STALE_ENTRIES: usize = 5;
const LONGEST_MESSAGE: usize = 1000;

pub(crate) fn render(summary: &Summary) -> String {
    let [for_notes, for_crashes, for_findings] = ROOM;
    let mut page = format!("## nullrtc · {}\n", text(&summary.headline()));
    let notes = [
        summary.notes_on_findings(|_| String::new()),
        stale_notes(summary, MOST_STALE_ENTRIES),
        summary.notes_on_the_run(),
    ];
    page += &within(for_notes, notes.concat().iter().map(|note| format!("\n{}.\n", text(note))), "more note");
    if summary.crashes().next().is_some() {
        let items =
            summary.crashes().map(|crash| item(summary, "", &crash.sentence(), &of_crash(crash, summary.sources)));
        page += "\n### NullPointerExceptions\n\n";
        page += &within(for_crashes, items, "more exception");
    }
    if summary.shown().next().is_some() {
        let names_owners = summary.shows_other_owners();
        let items = summary.shown().map(|entry| {
            let owner = if names_owners { format!("**{}** ", entry.cause.owner.name()) } else { String::new() };
            item(summary, &owner, &entry.cause.finding.check.message, &of_entry(entry, summary))
        });
        page += "\n### Findings, the worst first\n\n";
        page += &within(for_findings, items, "more finding");
    }
    page
}

fn item(summary: &Summary, start: &str, message: &str, facts: &[Fact]) -> String {
    let mut item = format!("- {start}{}\n", text(&message[..message.floor_char_boundary(LONGEST_MESSAGE)]));
    for Fact { label, before, frame, after } in facts.iter().take(MOST_FACTS) {
        let frame = frame.as_ref().map(|frame| link(summary, frame)).unwrap_or_default();
        let space = if before.ends_with(' ') { " " } else { "" };
        let label = if label.is_empty() { String::new() } else { format!("*{label}* ") };
        item += &format!("  - {label}{}{space}{frame}{}\n", text(before.trim_end()), text(after));
    }
    match facts.len().saturating_sub(MOST_FACTS) {
        0 => item,
        more => item + &format!("  - {more} more left out\n"),
    }
}

fn link(summary: &Summary, frame: &Frame) -> String {
    let shown = code(&frame.to_string());
    let Some(file) = frame.file_in(summary.sources) else { return shown };
    let base = summary.selection.context.link_base.replace(|c: char| c.is_control() || "<> ".contains(c), "");
    let line = frame.line.map(|line| format!("#L{line}")).unwrap_or_default();
    format!("[{shown}](<{}/{}{line}>)", base.trim_end_matches('/'), uri(summary.sources.files[file].shown.split('/')))
}

/// As many `parts` as fit, and a line on the rest.
fn within(room: usize, mut parts: impl Iterator<Item = String>, noun: &str) -> String {
    let mut text = String::new();
    while let Some(part) = parts.next() {
        if text.len() + part.len() > room {
            return text + &format!("\n{} left out; the HTML report has them all.\n", counted(1 + parts.count(), noun));
        }
        text += &part;
    }
    text
}
