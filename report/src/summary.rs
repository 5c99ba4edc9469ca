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
use crate::module::Module;
use crate::record::Test;
use crate::trail::Birth;

/// Which findings matter to the reader.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    /// The others appear as counts.
    pub shown: &'a [Owner],
    /// Their new findings fail the verdict, and go into a baseline.
    pub failing: &'a [Owner],
    /// Whether the verdict fails because no check was in force.
    pub lacks_checks: bool,
    pub modules: &'a [Module<'a>],
    pub sources: &'a Sources,
}

pub struct Summary<'a> {
    pub(crate) findings: &'a Findings,
    pub(crate) sources: &'a Sources,
    /// The new causes of every owner.
    pub(crate) sites: Vec<Site<'a>>,
    shown: &'a [Owner],
    failing: &'a [Owner],
    lacks_checks: bool,
    pub(crate) modules: &'a [Module<'a>],
    /// For each owner, how many findings are new and at how many sites.
    pub(crate) new: [(usize, usize); Owner::ALL.len()],
    /// Those that the baseline holds.
    pub(crate) known: Vec<Cause<'a>>,
    /// How many of them a baseline of format 1 covers without an entry.
    known_by_age: usize,
    pub(crate) losses: Vec<Loss>,
    /// The entries of the baselines that have been shown to fire no more.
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
    pub fn of(findings: &'a Findings, selection: Selection<'a>) -> Self {
        let Selection { shown, failing, lacks_checks, modules, sources } = selection;
        let (mut by_check, mut known, mut known_by_age) = (BTreeMap::<_, Vec<_>>::new(), Vec::new(), 0);
        for cause in findings.causes_of(&Owner::ALL) {
            let baselines = cause.modules.iter().filter_map(|&place| Some(modules.get(place)?.baseline));
            let without_entry = Vec::from_iter(baselines.filter(|it| it.entries_for(&cause).is_empty()));
            if without_entry.iter().all(|it| it.is_of_format_1 && cause.record.was_hidden_from_format_1()) {
                known_by_age += usize::from(!without_entry.is_empty());
                known.push(cause);
            } else {
                by_check.entry((cause.owner, &cause.finding.check)).or_default().push(cause);
            }
        }
        let mut sites =
            Vec::from_iter(by_check.into_iter().map(|((owner, check), causes)| Site { owner, check, causes }));
        sites.sort_by_key(|site| (site.owner, Reverse(site.causes.len())));
        let new = Owner::ALL.map(|owner| {
            let own = sites.iter().filter(|site| site.owner == owner);
            (own.clone().map(|site| site.causes.len()).sum(), own.count())
        });
        let (losses, silent) = (findings.losses(), Vec::new());
        let mut summary = Self {
            findings,
            sources,
            sites,
            shown,
            failing,
            lacks_checks,
            modules,
            new,
            known,
            known_by_age,
            losses,
            silent,
        };
        let mut baselines = Vec::from_iter(modules.iter().map(|it| it.baseline).filter(|it| summary.is_conclusive(it)));
        baselines.sort_by_key(|&it| std::ptr::from_ref(it));
        baselines.dedup_by_key(|&mut it| std::ptr::from_ref(it));
        summary.silent =
            BTreeSet::from_iter(baselines.into_iter().flat_map(|it| summary.unfired(it))).into_iter().collect();
        summary
    }

    /// False if an owner that counts has a new finding, or may have one that was not recorded.
    pub fn passes(&self) -> bool {
        !self.lacks_checks && self.is_whole() && self.failing.iter().all(|&owner| self.new[owner as usize].0 == 0)
    }

    fn is_whole(&self) -> bool {
        let counts = |loss: &Loss| loss.owner.is_none_or(|owner| self.failing.contains(&owner));
        self.findings.cut_off == 0 && !self.losses.iter().any(counts)
    }

    /// What the file of `old` should hold from now on. An entry goes only if the run shows that it no longer fires.
    pub fn baseline_after(&self, old: &Baseline) -> Baseline {
        let causes = self.causes_under(old).filter(|cause| self.failing.contains(&cause.owner));
        old.rewritten(causes, self.is_conclusive(old))
    }

    /// How many entries of `baseline` did not fire, in a run that cannot show that they never do.
    pub fn unproven_entries(&self, baseline: &Baseline) -> usize {
        if self.is_conclusive(baseline) { 0 } else { self.unfired(baseline).len() }
    }

    fn is_conclusive(&self, baseline: &Baseline) -> bool {
        let has_run_whole = self.modules.iter().all(|it| it.is_conclusive || !it.uses(baseline));
        has_run_whole && self.is_whole() && !self.lacks_checks
    }

    fn causes_under(&self, baseline: &Baseline) -> impl Iterator<Item = &Cause<'a>> {
        let all = self.sites.iter().flat_map(|site| &site.causes).chain(&self.known);
        all.filter(|cause| cause.modules.iter().any(|&it| self.modules.get(it).is_some_and(|it| it.uses(baseline))))
    }

    fn unfired<'b>(&self, baseline: &'b Baseline) -> BTreeSet<&'b str> {
        let fired = BTreeSet::from_iter(self.causes_under(baseline).flat_map(|cause| baseline.entries_for(cause)));
        baseline.entries.keys().map(String::as_str).filter(|entry| !fired.contains(entry)).collect()
    }

    /// The names of those whose tests met it.
    pub(crate) fn modules_of(&self, cause: &Cause) -> impl Iterator<Item = &'a str> {
        cause.modules.iter().filter_map(|&place| Some(self.modules.get(place)?.name)).filter(|name| !name.is_empty())
    }

    /// For a build tool's summary, which is all that some people read.
    pub fn failure(&self, accept_with: &str) -> String {
        let Some(Site { check, .. }) = self.sites.iter().find(|site| self.failing.contains(&site.owner)) else {
            return self.headline();
        };
        let (headline, Check { message, site, .. }) = (self.headline(), check);
        format!(
            "{headline}. The first:\n{message}\n  at    {site}\nMend them, or accept them for now with: {accept_with}"
        )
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
        let mut by_gap = BTreeMap::<_, Vec<_>>::new();
        for module in self.modules {
            module.gaps.iter().for_each(|gap| by_gap.entry(gap).or_default().push(module.name));
        }
        notes.extend(by_gap.into_iter().map(|(gap, names)| format!("Not covered in {}: {gap}", names.join(", "))));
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
