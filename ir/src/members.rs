//! The fields or the methods of a class, in the order of their declaration and by name.

use std::ops::Deref;
use std::sync::OnceLock;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::{Id, Name, Table};

/// A table that cannot change, so that its index always fits it.
#[derive(Clone, Debug)]
pub struct Members<I, T> {
    table: Table<I, T>,
    /// Made on first use: nothing is ever looked up in most classes.
    by_name: OnceLock<Box<ByName<I>>>,
}

type ByName<I> = IndexMap<Name, SmallVec<[I; 4]>, FxBuildHasher>;

pub trait Member {
    fn name(&self) -> &Name;
    fn descriptor(&self) -> &Name;
}

impl<I: Id, T: Member> Members<I, T> {
    pub fn new(members: Vec<T>) -> Self {
        Self { table: members.into(), by_name: OnceLock::new() }
    }

    /// The overloads of `name`.
    pub fn named(&self, name: &str) -> &[I] {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = ByName::with_capacity_and_hasher(self.len(), FxBuildHasher);
            for (id, member) in self.iter() {
                by_name.entry(member.name().clone()).or_default().push(id);
            }
            Box::new(by_name)
        });
        by_name.get(name).map_or(&[], SmallVec::as_slice)
    }

    pub fn find(&self, name: &str, descriptor: &str) -> Option<I> {
        self.named(name).iter().copied().find(|&id| self[id].descriptor() == descriptor)
    }
}

impl<I: Id, T: Member> Default for Members<I, T> {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl<I, T> Deref for Members<I, T> {
    type Target = Table<I, T>;

    fn deref(&self) -> &Table<I, T> {
        &self.table
    }
}
