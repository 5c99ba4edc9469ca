//! Orders the findings for a reader: `main` first, causes before their echoes, and the most widespread first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use nullrtc_sources::Sources;

use crate::baseline::Baseline;
use crate::finding::{Check, Circumstances, Finding, Frame, Owner};
use crate::findings::Findings;

/// Which findings matter to the reader.
pub struct Selection<'a> {
    /// The others appear as counts.
    pub shown: &'a [Owner],
    pub baseline: &'a Baseline,
    pub sources: &'a Sources,
}

pub struct Summary<'a> {
    pub(crate) findings: &'a Findings,
    pub(crate) baseline: &'a Baseline,
    pub(crate) sources: &'a Sources,
    /// The new findings of every owner. Echoes whose cause is among them lie below it.
    pub(crate) sites: Vec<Site<'a>>,
    shown: &'a [Owner],
    /// For each owner, how many findings are new and at how many sites.
    pub(crate) new: [(usize, usize); Owner::ALL.len()],
    /// How many the baseline holds.
    pub(crate) known: usize,
    /// The entries of the baseline that did not fire.
    pub(crate) silent: Vec<&'a str>,
}

/// A check, and every finding of one owner there.
pub(crate) struct Site<'a> {
    pub(crate) owner: Owner,
    pub(crate) check: &'a Check,
    pub(crate) findings: Vec<(&'a Finding, &'a Circumstances)>,
    pub(crate) echoes: Vec<Site<'a>>,
}

/// A class that is to blame, with how many findings and sites it has a part in.
pub(crate) struct Culprit<'a> {
    pub(crate) class: &'a str,
    pub(crate) findings: usize,
    pub(crate) sites: usize,
}

impl<'a> Summary<'a> {
    pub fn of(findings: &'a Findings, Selection { shown, baseline, sources }: Selection<'a>) -> Self {
        let mut silent = BTreeSet::from_iter(baseline.0.iter().map(String::as_str));
        let (mut by_check, mut known) = (BTreeMap::<_, Vec<_>>::new(), 0);
        for (finding, circumstances) in &findings.distinct {
            match (!baseline.is_empty()).then(|| finding.baseline_entry()).filter(|entry| baseline.0.contains(entry)) {
                Some(entry) => {
                    silent.remove(entry.as_str());
                    known += 1;
                }
                None => {
                    by_check.entry((circumstances.owner, &finding.check)).or_default().push((finding, circumstances))
                }
            }
        }
        let mut new = [(0, 0); Owner::ALL.len()];
        for ((owner, _), findings) in &by_check {
            let (count, sites) = &mut new[*owner as usize];
            (*count, *sites) = (*count + findings.len(), *sites + 1);
        }
        let sites =
            by_check.into_iter().map(|((owner, check), findings)| Site { owner, check, findings, echoes: Vec::new() });
        Self {
            findings,
            baseline,
            sources,
            sites: with_echoes_folded(sites.collect()),
            shown,
            new,
            known,
            silent: silent.into_iter().collect(),
        }
    }

    /// Whether one of `owners` has a new finding. A record that was cut off may have been anyone's.
    pub fn has_new_findings(&self, owners: &[Owner]) -> bool {
        self.findings.cut_off > 0 || owners.iter().any(|&owner| self.new[owner as usize].0 > 0)
    }

    pub(crate) fn shown_sites(&self) -> impl Iterator<Item = &Site<'a>> + Clone {
        self.sites.iter().filter(|site| self.shown.contains(&site.owner))
    }

    /// Of the findings that are shown.
    pub(crate) fn culprits(&self) -> Vec<Culprit<'a>> {
        let mut by_class = BTreeMap::<&str, Vec<&Check>>::new();
        for (finding, _) in self.shown_sites().flat_map(Site::with_echoes).flat_map(|site| &site.findings) {
            by_class.entry(&finding.blame.class).or_default().push(&finding.check);
        }
        let culprit = |(class, checks): (_, Vec<_>)| Culprit {
            class,
            findings: checks.len(),
            sites: BTreeSet::from_iter(checks).len(),
        };
        let mut culprits = Vec::from_iter(by_class.into_iter().map(culprit));
        culprits.sort_by_key(|culprit| Reverse((culprit.findings, culprit.sites)));
        culprits
    }

    /// Whether the reader has to be told whose each finding is.
    pub(crate) fn has_other_owners(&self) -> bool {
        self.sites.iter().any(|site| site.owner != Owner::Main)
    }

    pub(crate) fn headline(&self) -> String {
        let new = if self.known > 0 { "new " } else { "" };
        let (findings, sites) = self.new.iter().fold((0, 0), |(a, b), (findings, sites)| (a + findings, b + sites));
        let mut headline = match findings {
            0 if self.findings.cut_off > 0 => {
                return format!("{} cut off, and cannot be read", counted(self.findings.cut_off, "finding"));
            }
            0 => format!("No {new}findings"),
            _ => format!("{} at {}", counted(findings, &format!("{new}finding")), counted(sites, "site")),
        };
        if self.has_other_owners() {
            let shares = Owner::ALL.map(|owner| format!("{} {}", owner.name(), self.new[owner as usize].0));
            headline += &format!(": {}", shares.join(", "));
        }
        headline
    }

    /// What the reader should know beside the findings that are shown, a sentence each.
    pub(crate) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for owner in Owner::ALL.into_iter().filter(|owner| !self.shown.contains(owner)) {
            if let (findings @ 1.., sites) = self.new[owner as usize] {
                notes.push(format!("Owned by {0}: {1}; --show {0} lists them", owner.name(), spread(findings, sites)));
            }
        }
        notes.extend((self.known > 0).then(|| format!("In the baseline: {}", counted(self.known, "finding"))));
        [notes, self.notes_on_the_run()].concat()
    }

    /// Those that hold whichever findings are shown.
    pub(crate) fn notes_on_the_run(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(
            self.silent.iter().map(|entry| format!("No longer fires, so it can leave the baseline: {entry}")),
        );
        if let Some(classes) = &self.findings.classes {
            notes.push(classes.in_force());
            notes.extend(classes.missed.first_key_value().map(|(class, why)| {
                format!(
                    "The agent missed {}, which ran without checks, such as {class}: {why}",
                    counted(classes.missed.len(), "class")
                )
            }));
        }
        notes
    }
}

fn with_echoes_folded(mut sites: Vec<Site>) -> Vec<Site> {
    sites.sort_by_key(|site| (site.owner, Reverse(site.findings.len())));
    let (mut causes, echoes): (Vec<_>, Vec<_>) = sites.into_iter().partition(|site| site.cause().is_none());
    let places =
        BTreeMap::from_iter(causes.iter().enumerate().rev().map(|(index, it)| ((it.owner, &it.check.site), index)));
    for echo in echoes {
        match echo.cause().and_then(|cause| places.get(&(echo.owner, cause))) {
            Some(&index) => causes[index].echoes.push(echo),
            None => causes.push(echo),
        }
    }
    causes.sort_by_key(|site| site.owner);
    causes
}

impl<'a> Site<'a> {
    /// The blamed frames that say more than the site does.
    pub(crate) fn blamed_elsewhere(&self) -> impl Iterator<Item = &'a Frame> {
        let says_more = self.findings.iter().any(|(finding, _)| finding.blame != self.check.site);
        self.findings.iter().filter(move |_| says_more).map(|(finding, _)| &finding.blame)
    }

    /// One of the tests that got here, unless a test is to blame and so named already.
    pub(crate) fn test(&self) -> Option<&'a Frame> {
        self.findings.iter().find_map(|(finding, it)| it.test.as_deref().filter(|&test| *test != finding.blame))
    }

    pub(crate) fn jar(&self) -> Option<&'a str> {
        self.findings.iter().find_map(|(_, it)| it.jar.as_deref())
    }

    pub(crate) fn with_echoes(&self) -> impl Iterator<Item = &Self> + Clone {
        [self].into_iter().chain(&self.echoes)
    }

    /// A site is an echo only if each of its findings is.
    fn cause(&self) -> Option<&'a Frame> {
        self.findings.iter().map(|(_, it)| it.cause.as_deref()).min().flatten()
    }
}

/// "3 findings at 1 site".
pub(crate) fn spread(findings: usize, sites: usize) -> String {
    format!("{} at {}", counted(findings, "finding"), counted(sites, "site"))
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with(['s', 'o']) { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}
