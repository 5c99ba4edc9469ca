//! One class file, whose declarations are read once however many threads and loaders ask for them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use nullrtc_classfile::ClassFile;
use nullrtc_ir::ClassDecl;
use nullrtc_jar::MAX_ENTRY_SIZE;

use super::{Archive, Store};
use crate::error::{Error, ReadError, Result, shown};

/// Past this, a class that is needed before its turn is inflated a second time.
const MOST_KEPT_BYTES: usize = 12 << 20;

#[derive(Clone, Copy)]
pub(crate) enum StoredClass<'s> {
    Entry(&'s Archive, usize),
    File(&'s LooseFile),
}

pub(crate) struct LooseFile {
    path: PathBuf,
    slot: Slot,
}

#[derive(Default)]
pub(super) struct Slot {
    declared: OnceLock<Option<Box<ClassDecl>>>,
    kept: Mutex<Option<Vec<u8>>>,
}

self_cell::self_cell! {
    /// The bytes of a class, and the class file that borrows them.
    pub(crate) struct ParsedClass {
        owner: Vec<u8>,
        #[covariant]
        dependent: ClassFile,
    }
}

impl ParsedClass {
    pub(crate) fn file(&self) -> &ClassFile<'_> {
        self.borrow_dependent()
    }
}

impl Store {
    pub(super) fn file(&self, path: PathBuf) -> StoredClass<'_> {
        let add = || self.files.insert(path.clone(), Box::new(LooseFile { path: path.clone(), slot: Slot::default() }));
        StoredClass::File(self.files.get(&path).unwrap_or_else(add))
    }
}

impl<'s> StoredClass<'s> {
    pub(crate) fn label(self) -> String {
        match self {
            Self::Entry(archive, entry) => archive.label_of(entry),
            Self::File(file) => shown(&file.path),
        }
    }

    pub(crate) fn unreadable(self, cause: impl Into<ReadError>) -> Error {
        Error::read(self.label(), cause)
    }

    pub(crate) fn parse(self, store: &Store) -> Result<ParsedClass> {
        let kept = self.slot().kept().take();
        let original = match (kept, self) {
            (Some(kept), _) => {
                store.kept_bytes.fetch_sub(kept.len(), Relaxed);
                Ok(kept)
            }
            (None, Self::Entry(archive, entry)) => archive.read(entry),
            (None, Self::File(file)) => read_class_file(&file.path).map_err(|cause| self.unreadable(cause)),
        };
        ParsedClass::try_new(original?, |it| ClassFile::parse(it)).map_err(|cause| self.unreadable(cause))
    }

    /// The declarations of a class whose turn it is. `class` holds its bytes.
    pub(crate) fn declare(self, store: &Store, class: &ClassFile) -> Result<&'s ClassDecl> {
        let declared = self.slot().declared.get_or_init(|| store.declare(class).ok());
        let why = || store.declare(class).map_or_else(Into::into, |_| ReadError::Changed);
        declared.as_deref().ok_or_else(|| self.unreadable(why()))
    }

    /// The declarations of a class that another refers to. Damage is noted in `store`.
    pub(super) fn look_up(self, store: &Store) -> Option<&'s ClassDecl> {
        let read = || match self {
            Self::File(file) if !file.path.is_file() => None,
            _ => self.read_ahead(store).map_err(|error| store.note_damage(self.label(), error)).ok(),
        };
        self.slot().declared.get_or_init(read).as_deref()
    }

    pub(super) fn gave(self, decl: &ClassDecl) -> bool {
        self.slot().declared.get().and_then(Option::as_deref).is_some_and(|own| std::ptr::eq(own, decl))
    }

    fn read_ahead(self, store: &Store) -> Result<Box<ClassDecl>> {
        let class = self.parse(store)?;
        let decl = store.declare(class.file()).map_err(|cause| self.unreadable(cause))?;
        let is_inflated_input = matches!(self, Self::Entry(archive, _) if archive.is_input);
        if is_inflated_input && store.kept_bytes.load(Relaxed) < MOST_KEPT_BYTES {
            store.kept_bytes.fetch_add(class.file().bytes().len(), Relaxed);
            *self.slot().kept() = Some(class.into_owner());
        }
        Ok(decl)
    }

    fn slot(self) -> &'s Slot {
        match self {
            Self::Entry(archive, entry) => &archive.slots[entry],
            Self::File(file) => &file.slot,
        }
    }
}

impl Slot {
    fn kept(&self) -> MutexGuard<'_, Option<Vec<u8>>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn read_class_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_ENTRY_SIZE {
        return Err(io::Error::other(format!("it has {size} bytes, past the limit of {MAX_ENTRY_SIZE} for a class")));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_ENTRY_SIZE).read_to_end(&mut bytes)?;
    Ok(bytes)
}
