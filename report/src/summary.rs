//! Orders the findings for a reader: `main` first, and then the most widespread first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use nullrtc_sources::Sources;

use crate::baseline::Baseline;
use crate::cause::Cause;
use crate::finding::{Check, Finding, Frame, Owner};
use crate::findings::Findings;
use crate::judge::Reason;
use crate::losses::Loss;
use crate::record::Test;
use crate::trail::Birth;

/// Which findings matter to the reader.
pub struct Selection<'a> {
    /// The others appear as counts.
    pub shown: &'a [Owner],
    pub baseline: &'a Baseline,
    pub sources: &'a Sources,
}

pub struct Summary<'a> {
    pub(crate) findings: &'a Findings,
    pub(crate) sources: &'a Sources,
    /// The new causes of every owner.
    pub(crate) sites: Vec<Site<'a>>,
    shown: &'a [Owner],
    /// For each owner, how many findings are new and at how many sites.
    pub(crate) new: [(usize, usize); Owner::ALL.len()],
    /// Those that the baseline holds.
    pub(crate) known: Vec<Cause<'a>>,
    /// How many of them a baseline of format 1 covers without an entry.
    known_by_age: usize,
    losses: Vec<Loss>,
    /// The entries of the baseline that did not fire.
    pub(crate) silent: Vec<&'a str>,
}

/// A check, and every cause of one owner there.
pub(crate) struct Site<'a> {
    pub(crate) owner: Owner,
    pub(crate) check: &'a Check,
    pub(crate) causes: Vec<Cause<'a>>,
}

/// A class that is to blame, with how many findings and sites it has a part in.
pub(crate) struct Culprit<'a> {
    pub(crate) class: &'a str,
    pub(crate) findings: usize,
    pub(crate) sites: usize,
}

impl<'a> Summary<'a> {
    pub fn of(findings: &'a Findings, Selection { shown, baseline, sources }: Selection<'a>) -> Self {
        let mut silent = BTreeSet::from_iter(baseline.entries.iter().map(String::as_str));
        let (mut by_check, mut known, mut known_by_age) = (BTreeMap::<_, Vec<_>>::new(), Vec::new(), 0);
        for cause in findings.causes_of(&Owner::ALL) {
            let entries = baseline.entries_for(&cause);
            entries.iter().for_each(|entry| _ = silent.remove(entry));
            let is_older = entries.is_empty() && baseline.is_of_format_1 && cause.record.was_hidden_from_format_1();
            known_by_age += usize::from(is_older);
            match entries.is_empty() && !is_older {
                true => by_check.entry((cause.owner, &cause.finding.check)).or_default().push(cause),
                false => known.push(cause),
            }
        }
        let mut sites =
            Vec::from_iter(by_check.into_iter().map(|((owner, check), causes)| Site { owner, check, causes }));
        sites.sort_by_key(|site| (site.owner, Reverse(site.causes.len())));
        let new = Owner::ALL.map(|owner| {
            let own = sites.iter().filter(|site| site.owner == owner);
            (own.clone().map(|site| site.causes.len()).sum(), own.count())
        });
        let (losses, silent) = (findings.losses(), silent.into_iter().collect());
        Self { findings, sources, sites, shown, new, known, known_by_age, losses, silent }
    }

    /// Whether one of `owners` has a new finding, or may have one that was not recorded.
    pub fn has_new_findings(&self, owners: &[Owner]) -> bool {
        self.findings.cut_off > 0
            || self.losses.iter().any(|loss| loss.owner.is_none_or(|owner| owners.contains(&owner)))
            || owners.iter().any(|&owner| self.new[owner as usize].0 > 0)
    }

    pub(crate) fn shown_sites(&self) -> impl Iterator<Item = &Site<'a>> + Clone {
        self.sites.iter().filter(|site| self.shown.contains(&site.owner))
    }

    /// Of the findings that are shown.
    pub(crate) fn culprits(&self) -> Vec<Culprit<'a>> {
        let mut by_class = BTreeMap::<&str, Vec<&Check>>::new();
        for Cause { finding, .. } in self.shown_sites().flat_map(|site| &site.causes) {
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
        let new = if self.known.is_empty() { "" } else { "new " };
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
        match self.losses.iter().find(|loss| loss.owner.is_none_or(|owner| self.shown.contains(&owner))) {
            Some(loss) => format!("{headline}, but the run is not whole: {}", loss.why),
            None => headline,
        }
    }

    /// What the reader should know beside the findings that are shown, a sentence each.
    pub(crate) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for owner in Owner::ALL.into_iter().filter(|owner| !self.shown.contains(owner)) {
            if let (findings @ 1.., sites) = self.new[owner as usize] {
                notes.push(format!("Owned by {0}: {1}; --show {0} lists them", owner.name(), spread(findings, sites)));
            }
        }
        notes.extend(
            (!self.known.is_empty()).then(|| format!("In the baseline: {}", counted(self.known.len(), "finding"))),
        );
        [notes, self.notes_on_the_run()].concat()
    }

    /// Those that hold whichever findings are shown.
    pub(crate) fn notes_on_the_run(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(
            self.silent.iter().map(|entry| format!("No longer fires, so it can leave the baseline: {entry}")),
        );
        notes.extend((self.known_by_age > 0).then(|| {
            let count = counted(self.known_by_age, "finding");
            format!("The baseline has format 1, so it also covers {count} that it could not have named; write it anew to list them")
        }));
        notes.extend(self.findings.classes.as_ref().map(|classes| classes.in_force()));
        notes.extend(self.losses.iter().map(|loss| format!("Findings may be missing, since {}", loss.why)));
        notes
    }
}

impl<'a> Site<'a> {
    /// The blamed frames that say more than the site does.
    pub(crate) fn blamed_elsewhere(&self) -> impl Iterator<Item = &'a Frame> {
        let says_more = self.causes.iter().any(|cause| cause.finding.blame != self.check.site);
        self.causes.iter().filter(move |_| says_more).map(|cause| &cause.finding.blame)
    }

    /// One of the tests that got here, unless a test is to blame and so named already.
    pub(crate) fn test(&self) -> Option<&'a Test> {
        self.causes.iter().find_map(Cause::other_test)
    }

    pub(crate) fn jar(&self) -> Option<&'a str> {
        self.causes.iter().find_map(|cause| cause.record.jar.as_deref())
    }

    /// In the order of the causes, each once.
    pub(crate) fn births(&self) -> Vec<&Birth> {
        let mut seen = BTreeSet::new();
        self.causes.iter().flat_map(|cause| &cause.births).filter(|&birth| seen.insert(birth)).collect()
    }

    pub(crate) fn reasons(&self) -> BTreeSet<Reason> {
        self.causes.iter().filter_map(|cause| cause.record.reason).collect()
    }

    /// The checks that fired later, each once.
    pub(crate) fn echoes(&self) -> BTreeSet<&'a Check> {
        self.causes.iter().flat_map(|cause| &cause.echoes).map(|echo: &&'a Finding| &echo.check).collect()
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
