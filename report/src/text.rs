//! The report for a terminal.

use std::io::{self, Write};

use crate::facts::{Fact, of_crash, of_entry};
use crate::finding::Owner;
use crate::summary::{Summary, counted};
use crate::{crash, snippet};

/// So many causes, crashes and stale entries fit on about a screen.
const FIRST_FEW: usize = 3;
const BIRTHS_IN_BRIEF: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Length {
    Whole,
    Brief,
    /// The notes and the verdict alone.
    Verdict,
}

pub(crate) fn write(summary: &Summary, length: Length, out: &mut dyn Write) -> io::Result<()> {
    // A name in a class file may hold line breaks and terminal escapes.
    let mut line = |text: &str| writeln!(out, "{}", text.replace(char::is_control, "\u{fffd}"));
    let most = match length {
        Length::Whole => usize::MAX,
        Length::Brief => FIRST_FEW,
        Length::Verdict => 0,
    };
    for crash in summary.crashes().take(most) {
        line(&format!("nullrtc[{}]: {}", crash::KIND, crash.sentence()))?;
        of_crash(crash, summary.sources).iter().try_for_each(|fact| line(&spelt(fact)))?;
        line("")?;
    }
    let (mut heading, has_headings) = (None, summary.shows_other_owners());
    for (place, entry) in summary.shown().take(most).enumerate() {
        if has_headings && heading.replace(entry.cause.owner) != Some(entry.cause.owner) {
            line(&format!("Owned by {}:", entry.cause.owner.name()))?;
            line("")?;
        }
        line(&entry.cause.finding.check.message)?;
        let (mut facts, mut births) = (of_entry(entry, summary), 0..BIRTHS_IN_BRIEF);
        if length == Length::Brief {
            facts.retain(|fact| {
                if fact.label == "born" { births.next().is_some() } else { !["echo", ""].contains(&fact.label) }
            });
        }
        facts.iter().try_for_each(|fact| line(&spelt(fact)))?;
        if place == 0 || length == Length::Whole && !entry.shares_birth {
            snippet::lines(entry.cause.finding, summary.sources).iter().try_for_each(|text| line(text))?;
        }
        line("")?;
    }
    for (count, noun) in
        [(summary.crashes().count(), "more NullPointerException"), (summary.shown().count(), "more finding")]
    {
        if length == Length::Brief && count > most {
            line(&format!("The whole report has {}", counted(count - most, noun)))?;
        }
    }
    let hint = |owner: Owner| {
        if length == Length::Whole { format!("; --show {} lists them", owner.name()) } else { String::new() }
    };
    let notes =
        [summary.notes_on_findings(hint), stale_notes(summary, most.max(FIRST_FEW)), summary.notes_on_the_run()];
    notes.concat().iter().try_for_each(|note| line(note))?;
    line(&summary.headline())
}

pub(crate) fn stale_notes(summary: &Summary, most: usize) -> Vec<String> {
    match summary.stale_entries() {
        all if all.len() > most => {
            vec![format!("No longer fire, so they can leave the baseline: {} entries", all.len())]
        }
        all => all.into_iter().map(|entry| format!("No longer fires, so it can leave the baseline: {entry}")).collect(),
    }
}

fn spelt(Fact { label, before, frame, after }: &Fact) -> String {
    format!("  {label:5} {before}{}{after}", frame.as_ref().map(ToString::to_string).unwrap_or_default())
}
