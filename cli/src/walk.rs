//! Visits the classes of the inputs, several at a time.

use miette::{Result, WrapErr, miette};
use nullrtc_classfile::ClassFile;
use nullrtc_classfile::NEWEST_KNOWN_VERSION;
use nullrtc_ir::{Digest, Name};

use crate::console::Progress;
use crate::ordered;
use crate::settings::Settings;
use crate::store::{Input, Store, StoredClass};
use crate::summary::Summary;

pub(crate) struct Walk<'s> {
    pub(crate) store: &'s Store,
    pub(crate) settings: &'s Settings,
    pub(crate) summary: &'s Summary,
    progress: Progress,
}

/// A class whose turn it is.
pub(crate) struct InputClass<'a, 's> {
    pub(crate) input: &'s Input,
    pub(crate) entry: usize,
    pub(crate) stored: StoredClass<'s>,
    pub(crate) file: &'a ClassFile<'a>,
    pub(crate) name: &'a str,
}

impl<'s> Walk<'s> {
    pub(crate) fn new(store: &'s Store, settings: &'s Settings, summary: &'s Summary) -> Self {
        Self { store, settings, summary, progress: Progress::new(store.entry_count(), settings.quiet) }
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
            self.progress.advance();
            let Some(stored) = input.class(self.store, entry) else { return work(state, entry, None) };
            let parsed = stored.parse(self.store)?;
            let file = parsed.file();
            let name = file.name().wrap_err_with(|| stored.cannot_read())?;
            let mut tally = self.summary.tally();
            tally.classes += 1;
            if file.major_version() > NEWEST_KNOWN_VERSION {
                tally.too_new.insert((stored.label(), file.major_version()));
            }
            drop(tally);
            work(state, entry, Some(&InputClass { input, entry, stored, file, name }))
        };
        ordered::for_each(input.len(), self.settings.jobs, start, visit, take)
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

    /// Whether the class needs no more work, as after a run that was killed. One with other options is an error.
    pub(crate) fn is_done(&self, class: &InputClass, options: Digest) -> Result<bool> {
        match class.file.mark() {
            None => Ok(false),
            Some(mark) if mark == options.mark() => {
                self.summary.tally().instrumented_already += 1;
                Ok(true)
            }
            Some(_) => Err(miette!(
                code = "nullrtc::other_options",
                help = "do a clean build; with -o, the compiler's own output stays untouched",
                "{} is already instrumented, with other options",
                class.stored.label()
            )),
        }
    }
}

impl InputClass<'_, '_> {
    pub(crate) fn key(&self) -> Name {
        self.input.key(self.entry, self.name)
    }
}

/// The key of the `count`th class that goes by `key`.
pub(crate) fn numbered_key(key: &str, count: usize) -> Name {
    if count == 1 { key.into() } else { nullrtc_ir::format_name!("{key};{count}") }
}
