//! The entries of `--suppress`, indexed so that thousands cost no more than a few.

use std::sync::atomic::{AtomicBool, Ordering};

use aho_corasick::AhoCorasick;
use nullrtc_ir::{FlowKind, MemberRef};
use rustc_hash::FxHashMap;

use crate::pattern::{MemberPattern, member_key};

pub(crate) struct Suppressions {
    /// Each with whether it has matched.
    entries: Vec<(MemberPattern, AtomicBool)>,
    /// Finds the literal text of each entry that the fewest others share. Absent past two gigabytes of them.
    index: Option<AhoCorasick>,
}

impl Suppressions {
    pub(crate) fn new(patterns: &[MemberPattern]) -> Self {
        let literals = Vec::from_iter(patterns.iter().map(MemberPattern::literals));
        let mut shares = FxHashMap::<&str, usize>::default();
        literals.iter().flatten().for_each(|literal| *shares.entry(literal).or_default() += 1);
        let rarest = literals.iter().filter_map(|own| {
            let says_little = |literal: &str| !literal.contains(char::is_alphanumeric);
            own.iter().min_by_key(|it| (says_little(it), shares[it.as_str()], std::cmp::Reverse(it.len())))
        });
        let entries = patterns.iter().map(|pattern| (pattern.clone(), AtomicBool::new(false))).collect();
        Self { entries, index: AhoCorasick::new(rarest).ok() }
    }

    /// The first entry that matches any of `members`. All that match count as used.
    pub(crate) fn find<'m>(
        &self,
        members: impl IntoIterator<Item = MemberRef<'m>>,
        kind: FlowKind,
        parameter: Option<u8>,
    ) -> Option<u32> {
        let members = members.into_iter().take_while(|_| !self.entries.is_empty());
        let matching = members.flat_map(|member| {
            self.candidates(member).into_iter().filter(move |&index| {
                self.entries[index].0.matches(member, kind) && self.entries[index].0.admits(parameter)
            })
        });
        matching.inspect(|&index| self.entries[index].1.store(true, Ordering::Relaxed)).min().map(|index| index as u32)
    }

    fn candidates(&self, member: MemberRef) -> Vec<usize> {
        let Some(index) = &self.index else { return Vec::from_iter(0..self.entries.len()) };
        index.find_overlapping_iter(&member_key(member.class, member.name)).map(|it| it.pattern().as_usize()).collect()
    }

    pub(crate) fn entry(&self, index: u32) -> &MemberPattern {
        &self.entries[index as usize].0
    }

    pub(crate) fn unused(&self) -> impl Iterator<Item = &MemberPattern> {
        self.entries.iter().filter(|(_, used)| !used.load(Ordering::Relaxed)).map(|(pattern, _)| pattern)
    }
}
