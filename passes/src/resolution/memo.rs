//! Caches that are filled on demand, through a shared reference.

use std::cell::RefCell;
use std::hash::Hash;

use nullrtc_ir::Id;
use rustc_hash::FxHashMap;

use super::handles::{Class, Method};

/// Answers by class.
pub(crate) struct PerClass<T>(RefCell<Vec<Option<T>>>);

impl<T> Default for PerClass<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Copy> PerClass<T> {
    pub(crate) fn get_or(&self, class: Class, compute: impl FnOnce() -> T) -> T {
        row_or(&self.0, class.id.index(), compute)
    }
}

/// Answers by method. The methods of a class lie side by side.
pub(crate) struct PerMethod<T> {
    first_rows: PerClass<u32>,
    rows: RefCell<Vec<Option<T>>>,
}

impl<T> Default for PerMethod<T> {
    fn default() -> Self {
        Self { first_rows: PerClass::default(), rows: RefCell::default() }
    }
}

impl<T: Copy> PerMethod<T> {
    pub(crate) fn get_or(&self, method: Method, compute: impl FnOnce() -> T) -> T {
        let first = self.first_rows.get_or(method.class, || {
            let mut rows = self.rows.borrow_mut();
            let first = rows.len();
            rows.resize(first + method.class.methods.len(), None);
            first as u32
        });
        row_or(&self.rows, first as usize + method.id.index(), compute)
    }
}

fn row_or<T: Copy>(rows: &RefCell<Vec<Option<T>>>, index: usize, compute: impl FnOnce() -> T) -> T {
    let known = rows.borrow().get(index).copied().flatten();
    known.unwrap_or_else(|| fill_row(rows, index, compute))
}

fn fill_row<T: Copy>(rows: &RefCell<Vec<Option<T>>>, index: usize, compute: impl FnOnce() -> T) -> T {
    let answer = compute();
    let mut rows = rows.borrow_mut();
    if rows.len() <= index {
        rows.resize(index + 1, None);
    }
    rows[index] = Some(answer);
    answer
}

/// Answers by any key. Computing one may ask for others.
pub(crate) struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub(crate) fn get_or(&self, key: K, compute: impl FnOnce() -> V) -> V {
        if let Some(known) = self.0.borrow().get(&key) {
            return known.clone();
        }
        let answer = compute();
        self.0.borrow_mut().insert(key, answer.clone());
        answer
    }
}
