//! The labelled lines that tell of a cause or a crash, in the text and in Markdown.

use nullrtc_sources::Sources;

use crate::crash::Crash;
use crate::entry::Entry;
use crate::finding::Frame;
use crate::rank::Rank;
use crate::summary::Summary;
use crate::trail::{Birth, Step, birth, told};

/// The HTML report has the whole of a long trail, and every place and echo.
const STEPS_AT_EACH_END: usize = 3;
const MOST_ALIKE: usize = 3;

/// It reads `before`, the frame if there is one, and `after`.
pub(crate) struct Fact {
    pub(crate) label: &'static str,
    pub(crate) before: String,
    pub(crate) frame: Option<Frame>,
    pub(crate) after: String,
}

impl Fact {
    fn at(label: &'static str, frame: &Frame) -> Self {
        Self { frame: Some(frame.clone()), ..Self::words(label, "") }
    }

    fn words(label: &'static str, words: impl ToString) -> Self {
        Self { label, before: words.to_string(), frame: None, after: String::new() }
    }

    fn of_birth(birth: &Birth) -> Self {
        let (before, after) = birth.words();
        Self { before: before.into(), after, ..Self::at("born", &birth.at) }
    }

    fn of_steps(trail: &[Step]) -> Option<Self> {
        let mut steps = Vec::from_iter(told(trail).into_iter().map(|(step, phrase)| phrase + &step.at.file_and_line()));
        steps.dedup();
        if let Some(more @ 2..) = steps.len().checked_sub(2 * STEPS_AT_EACH_END) {
            steps.splice(STEPS_AT_EACH_END..STEPS_AT_EACH_END + more, [format!("{more} more steps")]);
        }
        (!steps.is_empty()).then(|| Self::words("then", steps.join(", ")))
    }
}

/// One that shares its birthplace with the entry before it has only what tells it from that one.
pub(crate) fn of_entry(entry: &Entry, summary: &Summary) -> Vec<Fact> {
    let (cause, is_first) = (&entry.cause, !entry.shares_birth);
    let mut facts = vec![Fact::at("at", &cause.finding.check.site)];
    facts.extend((cause.finding.blame != cause.finding.check.site).then(|| Fact::at("blame", &cause.finding.blame)));
    facts.extend(cause.record.jar.iter().map(|jar| Fact::words("in", jar)));
    let mut births = cause.births.iter().map(Fact::of_birth);
    facts.extend(
        births.next().into_iter().chain(Fact::of_steps(&cause.record.trail).filter(|_| is_first)).chain(births),
    );
    facts.extend(cause.record.reason.filter(|_| is_first).map(|reason| Fact::words("why", reason)));
    facts.extend(entry.claim.map(|claim| {
        let (file, line) =
            (summary.sources.files[claim.suppression.0].name(), summary.audit.get(claim.suppression).line);
        Fact::words("claim", format!("the suppression at {file}:{line} says that this cannot be null, and it was"))
    }));
    let dangers = entry.dangers.iter().zip(0..).map(|(danger, place)| {
        let rank = if place == 0 { format!("{}: ", entry.rank.name()) } else { String::new() };
        Fact { before: format!("{rank}{} ", danger.how), ..Fact::at(if place == 0 { "rank" } else { "" }, &danger.at) }
    });
    facts.extend(few(dangers, if is_first { MOST_ALIKE } else { 1 }, "", "more places"));
    facts.extend(
        (entry.rank == Rank::Tolerated).then(|| Fact::words("rank", "tolerated: no use that can be seen would crash")),
    );
    facts
        .extend(cause.other_test().map(|test| Fact { after: test.title_in_quotes(), ..Fact::at("test", &test.frame) }));
    let checks = std::collections::BTreeSet::from_iter(cause.echoes.iter().map(|echo| &echo.check));
    let echoes = checks.into_iter().map(|it| Fact { after: format!(": {}", it.message), ..Fact::at("echo", &it.site) });
    facts.extend(few(echoes, MOST_ALIKE, "echo", "more"));
    facts
}

pub(crate) fn of_crash(crash: &Crash, sources: &Sources) -> Vec<Fact> {
    let mut facts = Vec::from_iter(crash.at.iter().map(|at| Fact::at("at", at)));
    let born = birth(crash.certain_trail()).map(|birth| Fact::of_birth(&birth.located(sources)));
    facts.push(born.unwrap_or_else(|| Fact::words("born", crash.why_lost())));
    facts.extend(Fact::of_steps(crash.certain_trail()));
    facts.extend(crash.cause().map(|(finding, _)| Fact {
        before: "the first promise on its way at ".into(),
        after: format!(": {}", finding.check.sentence()),
        ..Fact::at("broke", &finding.blame)
    }));
    facts.extend(crash.test.iter().map(|test| Fact { after: test.title_in_quotes(), ..Fact::at("test", &test.frame) }));
    facts
}

/// A count does not stand in for a single one.
fn few(all: impl Iterator<Item = Fact>, most: usize, label: &'static str, more: &str) -> Vec<Fact> {
    let mut facts = Vec::from_iter(all);
    if let Some(count @ 2..) = facts.len().checked_sub(most) {
        facts.splice(most.., [Fact::words(label, format!("and {count} {more}"))]);
    }
    facts
}
