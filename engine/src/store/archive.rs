//! A jar with an index of its classes.

use std::hash::BuildHasher;
use std::path::Path;

use hashbrown::HashTable;
use nullrtc_jar::{Jar, is_nested_library};
use rustc_hash::FxBuildHasher;

use super::stored_class::Slot;
use crate::error::{Error, Result, shown};

pub(crate) struct Archive {
    pub(crate) jar: Jar,
    pub(crate) label: String,
    pub(super) is_input: bool,
    /// One for each entry.
    pub(super) slots: Vec<Slot>,
    /// Entries by their path without `.class`.
    index: HashTable<u32>,
}

impl Archive {
    pub(super) fn open(path: &Path, is_input: bool) -> Result<Self> {
        let jar = Jar::open(path).map_err(Error::reading(path))?;
        Ok(Self::new(jar, shown(path), is_input))
    }

    /// The jars that a launcher or a servlet container puts on the class path of this one's classes.
    pub(super) fn open_nested(&self) -> Result<Vec<Self>> {
        let libraries = (0..self.jar.len()).filter(|&entry| is_nested_library(self.jar.name(entry)));
        let open = |entry| {
            Ok(Self::new(
                self.jar.nested(entry).map_err(|cause| Error::read(&self.label, cause))?,
                self.label_of(entry),
                false,
            ))
        };
        libraries.map(open).collect()
    }

    /// The entry named `path` and `.class`.
    pub(super) fn find(&self, path: &str) -> Option<usize> {
        let found =
            self.index.find(FxBuildHasher.hash_one(path), |&entry| class_path_of(&self.jar, entry) == Some(path));
        found.map(|&entry| entry as usize)
    }

    pub(super) fn read(&self, entry: usize) -> Result<Vec<u8>> {
        self.jar.read(entry).map_err(|cause| Error::read(&self.label, cause))
    }

    pub(crate) fn label_of(&self, entry: usize) -> String {
        format!("{}!/{}", self.label, self.jar.name(entry).replace(char::is_control, " "))
    }

    fn new(jar: Jar, label: String, is_input: bool) -> Self {
        let mut index = HashTable::with_capacity(jar.len());
        let hash = |&entry: &u32| FxBuildHasher.hash_one(class_path_of(&jar, entry).unwrap_or_default());
        for entry in 0..jar.len() as u32 {
            if let path @ Some(_) = class_path_of(&jar, entry) {
                // Of several entries with one name, Java loads the last.
                index.entry(hash(&entry), |&other| class_path_of(&jar, other) == path, hash).insert(entry);
            }
        }
        Self { slots: (0..jar.len()).map(|_| Slot::default()).collect(), jar, label, is_input, index }
    }
}

fn class_path_of(jar: &Jar, entry: u32) -> Option<&str> {
    jar.name(entry as usize).strip_suffix(".class")
}
