//! Finds the members of a class by their names.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// No member has this position, since a class has at most 65,535.
const END: u16 = u16::MAX;

/// A hash table of chains in one allocation, with a row for each member.
#[derive(Clone, Debug, Default)]
pub struct NameIndex(Box<[Row]>);

#[derive(Clone, Copy, Debug)]
struct Row {
    /// The first member of the chain that has this row's number.
    first: u16,
    /// The low bits of the hash of this row's member, and the next member in its chain.
    hash: u16,
    next: u16,
}

impl NameIndex {
    pub(crate) fn of<'a>(names: impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator) -> Self {
        let mut rows: Box<[_]> = vec![Row { first: END, hash: 0, next: END }; names.len()].into();
        for (position, name) in (0..END).zip(names).rev() {
            let (chain, hash) = locate(name, rows.len());
            let next = std::mem::replace(&mut rows[chain].first, position);
            let row = &mut rows[usize::from(position)];
            (row.hash, row.next) = (hash, next);
        }
        Self(rows)
    }

    /// Ascending positions, among them all that have `name`.
    #[inline]
    pub(crate) fn candidates(&self, name: &str) -> impl Iterator<Item = usize> + use<'_> {
        let (chain, hash) = locate(name, self.0.len());
        let mut next = self.0.get(chain).map_or(END, |row| row.first);
        std::iter::from_fn(move || {
            loop {
                let row = self.0.get(usize::from(next)).filter(|_| next != END)?;
                let position = std::mem::replace(&mut next, row.next);
                if row.hash == hash {
                    return Some(position.into());
                }
            }
        })
    }
}

/// Which of so many `chains` holds `name`, and the hash to look for in it.
#[inline]
fn locate(name: &str, chains: usize) -> (usize, u16) {
    let hash = FxBuildHasher.hash_one(name) as u32;
    (((u64::from(hash) * chains as u64) >> u32::BITS) as usize, hash as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_overload_is_found_in_order_among_few_others() {
        for count in [0, 1, 2, 7, 1000, usize::from(u16::MAX)] {
            let kinds = count.div_ceil(3);
            let names = Vec::from_iter((0..count).map(|position| format!("get{}", position % kinds)));
            let index = NameIndex::of(names.iter().map(String::as_str));
            for (first, name) in names.iter().enumerate().take(kinds) {
                let (found, others): (Vec<_>, Vec<_>) = index.candidates(name).partition(|&at| names[at] == *name);
                assert_eq!(found, Vec::from_iter((first..count).step_by(kinds)));
                assert!(others.len() < 10);
            }
            assert_eq!(index.candidates("absent").count(), 0);
        }
    }
}
