//! The report for a terminal.

use std::io::{self, Write};

use crate::snippet;
use crate::summary::{Summary, spread};
use crate::trail::told;

/// The HTML report has the whole of a long trail.
const STEPS_AT_EACH_END: usize = 3;

pub(crate) fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let mut line = |text: &str| write_line(out, text);
    let mut heading = None;
    for site in summary.shown_sites() {
        if summary.has_other_owners() && heading.replace(site.owner) != Some(site.owner) {
            line(&format!("Owned by {}:", site.owner.name()))?;
            line("")?;
        }
        line(&site.check.message)?;
        line(&format!("  at    {}", site.check.site))?;
        site.blamed_elsewhere().try_for_each(|frame| line(&format!("  blame {frame}")))?;
        site.jar().into_iter().try_for_each(|jar| line(&format!("  in    {jar}")))?;
        for (birth, index) in site.births().into_iter().zip(0..) {
            line(&format!("  born  {birth}"))?;
            let mut steps = Vec::from_iter(told(&site.causes[0].record.trail).into_iter().map(|(_, phrase)| phrase));
            steps.dedup();
            if let Some(more @ 2..) = steps.len().checked_sub(2 * STEPS_AT_EACH_END) {
                steps.splice(STEPS_AT_EACH_END..STEPS_AT_EACH_END + more, [format!("{more} more steps")]);
            }
            if index == 0 && !steps.is_empty() {
                line(&format!("  then  {}", steps.join(", ")))?;
            }
        }
        site.reasons().into_iter().try_for_each(|reason| line(&format!("  why   {reason}")))?;
        site.test().into_iter().try_for_each(|test| line(&format!("  test  {test}")))?;
        site.echoes().into_iter().try_for_each(|echo| line(&format!("  echo  {}: {}", echo.site, echo.message)))?;
        snippet::lines(site.causes[0].finding, summary.sources).iter().try_for_each(|text| line(text))?;
        line("")?;
    }
    let culprits = summary.culprits();
    if !culprits.is_empty() {
        line("Classes to blame:")?;
        culprits.iter().try_for_each(|it| line(&format!("  {}: {}", it.class, spread(it.findings, it.sites))))?;
        line("")?;
    }
    write_verdict(summary, out)
}

pub(crate) fn write_verdict(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    summary.notes().iter().chain([&summary.headline()]).try_for_each(|text| write_line(out, text))
}

/// A name in a class file may hold line breaks and terminal escapes.
fn write_line(out: &mut dyn Write, text: &str) -> io::Result<()> {
    writeln!(out, "{}", text.replace(char::is_control, "\u{fffd}"))
}
