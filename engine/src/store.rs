//! The class files of one run: its inputs and its class path, each read only when it is needed.

mod archive;
mod class_path;
mod input;
mod stored_class;
mod view;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use archive::Archive;
use class_path::Library;
pub use class_path::{digest_of_class_path, expand_wildcards};
use elsa::sync::FrozenMap;
pub(crate) use input::{Form, Input};
use nullrtc_classfile::ClassFile;
use nullrtc_frontend_classfile::declare;
use nullrtc_ir::ClassDecl;
use nullrtc_passes::ExternalContracts;
use stored_class::LooseFile;
pub(crate) use stored_class::StoredClass;
pub(crate) use view::{PackageRoot, View, Views};

use crate::error::{Error, Result, shown};
use crate::ordered;
use crate::session::Session;
use crate::summary::Warning;

pub(crate) struct Store {
    pub(crate) inputs: Vec<Input>,
    libraries: Vec<Library>,
    contracts: Arc<ExternalContracts>,
    /// The class files outside jars that were asked for, by absolute path, whether they exist or not.
    files: FrozenMap<PathBuf, Box<LooseFile>>,
    /// How many bytes of input classes that were read for their declarations wait for their own turn.
    kept_bytes: AtomicUsize,
    /// Of the classes that were needed and could not be read, the first by name.
    damage: Mutex<Option<(String, Error)>>,
}

impl Store {
    /// An input folder is listed without `output`, which may lie inside it.
    pub(crate) fn open(inputs: &[PathBuf], output: Option<&Path>, session: &Session) -> Result<Self> {
        let (class_path, jobs) = (session.class_path, session.threads);
        let output = output.and_then(|output| output.canonicalize().ok());
        let mut store = Self {
            inputs: Vec::new(),
            libraries: Vec::new(),
            contracts: session.contracts.clone(),
            files: FrozenMap::new(),
            kept_bytes: AtomicUsize::new(0),
            damage: Mutex::new(None),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let open = |(): &mut (), index: usize| Input::open(&inputs[index], output.as_deref(), session.summary);
        ordered::for_each(
            inputs.len(),
            jobs,
            || (),
            open,
            |_, input| {
                store.inputs.extend(seen.insert(input.absolute.clone()).then_some(input));
                Ok(())
            },
        )?;
        let open = |(): &mut (), index: usize| Library::open(&class_path[index]);
        ordered::for_each(
            class_path.len(),
            jobs,
            || (),
            open,
            |index, library| {
                match library {
                    Ok(library) => store.libraries.push(library),
                    Err(why) => session.summary.warn(Warning::ClassPathEntry { entry: shown(&class_path[index]), why }),
                }
                Ok(())
            },
        )?;
        Ok(store)
    }

    pub(crate) fn entry_count(&self) -> usize {
        self.inputs.iter().map(Input::len).sum()
    }

    /// How many entries up to and including `entry` of `input` have its name.
    pub(crate) fn count_up_to(&self, input: &Input, entry: usize) -> usize {
        let name = input.entry_name(entry);
        let earlier = self.inputs.iter().take_while(|other| !std::ptr::eq(*other, input));
        let counts = earlier.map(|other| (other, other.len())).chain([(input, entry + 1)]);
        counts.map(|(other, end)| (0..end).filter(|&entry| other.entry_name(entry) == name).count()).sum()
    }

    /// Fails if a class that was needed for its declarations could not be read.
    pub(crate) fn close(self) -> Result<()> {
        let damage = self.damage.lock().unwrap_or_else(PoisonError::into_inner).take();
        // Freeing each declaration takes a while and the process is about to end, but Windows replaces no open file.
        if !cfg!(windows) {
            std::mem::forget(self);
        }
        damage.map_or(Ok(()), |(_, error)| Err(error))
    }

    fn declare(&self, class: &ClassFile) -> nullrtc_classfile::Result<Box<ClassDecl>> {
        let mut decl = Box::new(declare(class)?);
        self.contracts.apply(&mut decl);
        Ok(decl)
    }

    fn note_damage(&self, label: String, error: Error) {
        let mut damage = self.damage.lock().unwrap_or_else(PoisonError::into_inner);
        if damage.as_ref().is_none_or(|(first, _)| label < *first) {
            *damage = Some((label, error));
        }
    }
}
