//! Visits the classes of the inputs, several at a time.

use nullrtc_classfile::{ClassFile, NEWEST_KNOWN_VERSION};
use nullrtc_ir::{ClassDecl, Digest, Name};

use crate::error::{Error, Result, shown};
use crate::ordered;
use crate::session::{Session, go_on};
use crate::store::{Input, Store, StoredClass};
use crate::summary::Warning;

pub(crate) struct Walk<'s> {
    pub(crate) store: &'s Store,
    pub(crate) session: &'s Session<'s>,
}

/// A class whose turn it is.
pub(crate) struct InputClass<'a, 's> {
    store: &'s Store,
    pub(crate) input: &'s Input,
    pub(crate) entry: usize,
    pub(crate) stored: StoredClass<'s>,
    pub(crate) file: &'a ClassFile<'a>,
    pub(crate) name: &'a str,
}

impl<'s> Walk<'s> {
    pub(crate) fn new(store: &'s Store, session: &'s Session<'s>) -> Self {
        session.observer.expect(store.entry_count());
        Self { store, session }
    }

    /// Runs `work` on each entry of `input`, with the class if it is one, and `take` on the results in order.
    pub(crate) fn entries<State, T: Send>(
        &self,
        input: &'s Input,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, usize, Option<&InputClass<'_, 's>>) -> Result<T> + Sync,
        take: impl FnMut(usize, T) -> Result<()> + Send,
    ) -> Result<()> {
        let visit = |state: &mut State, entry| {
            go_on(self.session.observer)?;
            self.session.observer.advance();
            let Some(stored) = input.class(self.store, entry) else { return work(state, entry, None) };
            let parsed = stored.parse(self.store)?;
            let file = parsed.file();
            let name = file.name().map_err(|cause| stored.unreadable(cause))?;
            let mut tally = self.session.summary.tally();
            tally.classes += 1;
            if file.major_version() > NEWEST_KNOWN_VERSION {
                tally.note_newer_java(stored.label(), file.major_version());
            }
            drop(tally);
            work(state, entry, Some(&InputClass { store: self.store, input, entry, stored, file, name }))
        };
        ordered::for_each(input.len(), self.session.threads, start, visit, take)
    }

    /// What `work` makes of each class, under its key in a plan.
    pub(crate) fn classes<State, T: Send>(
        &self,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &InputClass<'_, 's>) -> Result<T> + Sync,
    ) -> Result<Vec<(Name, T)>> {
        let mut results = Vec::new();
        let mut seen = rustc_hash::FxHashMap::<Name, usize>::default();
        for input in &self.store.inputs {
            let work = |state: &mut State, _, class: Option<&InputClass<'_, 's>>| {
                class.map(|class| Ok((class.key(), work(state, class)?))).transpose()
            };
            self.entries(input, &start, work, |_, result| {
                results.extend(result.map(|(key, result)| {
                    let count = seen.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
                    (numbered_key(&key, *count), result)
                }));
                Ok(())
            })?;
        }
        Ok(results)
    }

    /// For the jobs that plan a class afresh, and cannot tell the checks in it from the code around them.
    pub(crate) fn warn_if_instrumented(&self, class: &InputClass) {
        if class.file.mark().is_some() {
            self.session.summary.warn(Warning::PlannedAgain(shown(&class.input.absolute)));
        }
    }

    /// Whether the class needs no more work, as after a run that was killed. One with other options is an error.
    pub(crate) fn is_done(&self, class: &InputClass, options: Digest) -> Result<bool> {
        match class.file.mark() {
            None => Ok(false),
            Some(mark) if mark == options.mark() => {
                self.session.summary.tally().instrumented_already += 1;
                Ok(true)
            }
            Some(_) => Err(Error::OtherOptions(class.stored.label())),
        }
    }
}

impl<'s> InputClass<'_, 's> {
    pub(crate) fn declare(&self) -> Result<&'s ClassDecl> {
        self.stored.declare(self.store, self.file)
    }

    pub(crate) fn key(&self) -> Name {
        self.input.key(self.entry, self.name)
    }
}

/// The key of the `count`th class that goes by `key`.
pub(crate) fn numbered_key(key: &str, count: usize) -> Name {
    if count == 1 { key.into() } else { nullrtc_ir::format_name!("{key};{count}") }
}
