//! Gathers the records of all logs under their causes, which are what reports, baselines and the verdict count.

use std::collections::{BTreeMap, BTreeSet};

use nullrtc_sources::Sources;

use crate::finding::{Finding, Owner};
use crate::record::{Follows, Record, Test};
use crate::trail::{Birth, birth};

pub(crate) struct Cause<'a> {
    pub(crate) finding: &'a Finding,
    pub(crate) owner: Owner,
    /// The one that gives the reason and the trail.
    pub(crate) record: &'a Record,
    pub(crate) records: Vec<&'a Record>,
    /// Several nulls may break a promise in the same way. Known birthplaces come first.
    pub(crate) births: BTreeSet<Birth>,
    pub(crate) test: Option<&'a Test>,
    pub(crate) echoes: BTreeSet<&'a Finding>,
    /// The places of those whose tests met it.
    pub(crate) modules: BTreeSet<usize>,
}

/// In the order of their findings. A promise that main code has broken once is `main`'s, whoever else broke it there.
pub(crate) fn causes<'a>(
    records: impl IntoIterator<Item = (&'a Record, &'a Vec<usize>)>,
    sources: &Sources,
) -> Vec<Cause<'a>> {
    let mut causes = BTreeMap::<&Finding, Cause>::new();
    let mut by_site = BTreeMap::new();
    // Their order puts each owner's causes ahead of its echoes.
    for (record, modules) in records {
        let at_site = || match &record.follows {
            Follows::Site(_) if causes.contains_key(&record.finding) => None,
            Follows::Site(site) => by_site.get(&(record.owner, site)).copied(),
            Follows::Nothing | Follows::ItsTrail => None,
        };
        let finding = record.cause().or_else(at_site).unwrap_or(&record.finding);
        let cause = causes.entry(finding).or_insert_with(|| Cause::new(finding, record));
        if cause.owner == record.owner {
            by_site.entry((record.owner, &finding.check.site)).or_insert(finding);
            cause.add(record, sources);
            cause.modules.extend(modules);
        }
    }
    causes.into_values().collect()
}

impl<'a> Cause<'a> {
    fn new(finding: &'a Finding, record: &'a Record) -> Self {
        let (records, births, echoes, modules) = Default::default();
        Self { finding, owner: record.owner, record, records, births, test: None, echoes, modules }
    }

    fn add(&mut self, record: &'a Record, sources: &Sources) {
        self.records.push(record);
        if let Some(birth) = birth(&record.trail).map(|birth| birth.located(sources)) {
            // The trail that is shown belongs to the birthplace that is named first.
            if self.births.first().is_none_or(|first| birth < *first) {
                self.record = record;
                self.test = record.test.as_ref().or(self.test);
            }
            self.births.insert(birth);
        }
        self.test = self.test.or(record.test.as_ref());
        self.echoes.extend(Some(&record.finding).filter(|&finding| finding != self.finding));
    }

    pub(crate) fn with_echoes(&self) -> impl Iterator<Item = &'a Finding> + Clone {
        [self.finding].into_iter().chain(self.echoes.iter().copied())
    }

    /// Unless the test is to blame, and so named already.
    pub(crate) fn other_test(&self) -> Option<&'a Test> {
        self.test.filter(|test| test.frame != self.finding.blame || test.title.is_some())
    }
}
