//! The backend alone, driven by a stored plan.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use nullrtc_backend_bytecode::{ApplyError, instrument};
use nullrtc_ir::{ClassPlan, Name, Plan};
use nullrtc_plan_dumps::StoredPlan;

use crate::apply_bridges;
use crate::error::{Error, Result};
use crate::output::{Output, rewrite};
use crate::session::Session;
use crate::store::{Store, Views};
use crate::summary::Warning;
use crate::walk::{InputClass, Walk, numbered_key};

impl Session<'_> {
    pub fn apply(&self, stored: &StoredPlan, inputs: &[PathBuf], output: Output) -> Result<()> {
        let transaction = output.begin(inputs, self)?;
        let store = Store::open(inputs, output.path, self)?;
        let application = Application {
            walk: Walk::new(&store, self),
            views: Views::new(&store),
            stored,
            unplanned: Mutex::default(),
            is_met: stored.plan.classes.iter().map(|_| AtomicBool::new(false)).collect(),
        };
        let transaction = rewrite(&application.walk, output, transaction, || (), |(), class| application.apply(class))?;
        application.account_for_absent_classes()?;
        application.warn_of_unplanned_classes();
        drop(application);
        store.close()?;
        transaction.commit(self)
    }
}

struct Application<'s> {
    walk: Walk<'s>,
    views: Views<'s>,
    stored: &'s StoredPlan,
    /// The keys of the input classes that the plan does not list.
    unplanned: Mutex<Vec<Name>>,
    /// For each class of the plan, whether an input holds it.
    is_met: Vec<AtomicBool>,
}

impl<'s> Application<'s> {
    fn apply(&self, class: &InputClass<'_, 's>) -> Result<Option<Vec<u8>>> {
        let Plan { options, recipes, classes } = &self.stored.plan;
        let key = class.key();
        let namesakes = || (1..).map_while(|count| classes.get_full(&numbered_key(&key, count)));
        if namesakes().next().is_none() {
            self.unplanned.lock().unwrap_or_else(PoisonError::into_inner).push(key);
            return Ok(None);
        }
        let digest = class.file.digest();
        let fitting: Vec<_> = namesakes().filter(|(.., plan)| plan.digest == digest).collect();
        let is_untouched = !fitting.is_empty() && fitting.iter().all(|(.., plan)| plan.changes_nothing());
        if is_untouched || self.walk.is_done(class, *options)? {
            namesakes().for_each(|(index, ..)| self.is_met[index].store(true, Relaxed));
            return Ok(None);
        }
        let (index, key, plan) = self.choose(class, &fitting)?;
        self.is_met[index].store(true, Relaxed);
        self.walk.session.summary.tally().count(plan);
        let applied = instrument(class.file, plan, recipes, *options)
            .and_then(|bytes| apply_bridges::check(class, plan, &self.views).map(|()| bytes));
        applied.map_err(|error| match error {
            ApplyError::Misfit { place, reason } => self.stored.misfit(key, &place, &reason).into(),
            ApplyError::Class(cause) => class.stored.unreadable(cause),
        })
    }

    /// Equal classes of one name may have different plans, and then their order in the inputs decides.
    fn choose<'p>(&self, class: &InputClass, fitting: &[Entry<'p>]) -> Result<Entry<'p>> {
        let own = (fitting.len() > 1)
            .then(|| numbered_key(&class.key(), self.walk.store.count_up_to(class.input, class.entry)));
        let chosen = fitting.iter().find(|(_, key, _)| Some(*key) == own.as_ref()).or(fitting.first());
        chosen.copied().ok_or_else(|| Error::StalePlan { plan: self.stored.name.clone(), class: class.stored.label() })
    }

    fn account_for_absent_classes(&self) -> Result<()> {
        let classes = self.stored.plan.classes.iter().zip(&self.is_met);
        let absent = classes.filter(|((_, plan), is_met)| !plan.changes_nothing() && !is_met.load(Relaxed));
        let absent: Vec<_> = absent.map(|((key, _), _)| key).collect();
        let Some(first) = absent.first() else { return Ok(()) };
        if !self.is_met.iter().any(|is_met| is_met.load(Relaxed)) {
            return Err(Error::ForeignPlan { plan: self.stored.name.clone(), class: first.to_string() });
        }
        self.walk.session.summary.warn(Warning::AbsentFromInputs { count: absent.len(), first: (*first).clone() });
        Ok(())
    }

    /// A plan lists even the classes without checks, so these were most likely added since.
    fn warn_of_unplanned_classes(&self) {
        let unplanned = self.unplanned.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(first) = unplanned.iter().min().cloned() {
            self.walk.session.summary.warn(Warning::AbsentFromPlan {
                count: unplanned.len(),
                plan: self.stored.name.clone(),
                first,
            });
        }
    }
}

type Entry<'p> = (usize, &'p Name, &'p ClassPlan);
