//! What has been added to a class so far.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::callee::Callee;

#[derive(Default)]
pub(crate) struct AddedMembers {
    pub fields: MemberTable,
    pub methods: MemberTable,
    pub bootstraps: MemberTable,
    /// What the name of each private addition starts with.
    pub prefix: Option<String>,
}

#[derive(Default)]
pub(crate) struct MemberTable {
    pub count: usize,
    pub bytes: Vec<u8>,
}

impl MemberTable {
    pub(crate) fn push(&mut self, member: &[u8]) {
        self.count += 1;
        self.bytes.extend_from_slice(member);
    }
}

/// The constants of the members that track construction.
#[derive(Default)]
pub(crate) struct Lifecycle {
    pub flags: FxHashMap<Flag, u16>,
    /// By depth, and by whether they verify.
    pub commit_helpers: FxHashMap<(u8, bool), u16>,
    pub field_test_helper: Option<Callee>,
    /// The flags that some hook sets.
    pub set_flags: Option<BTreeSet<Flag>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Flag {
    Entered(u8),
    Exempt(u8),
}
