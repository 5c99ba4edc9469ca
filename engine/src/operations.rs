//! The jobs that plan: one function for each.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use nullrtc_ir::{ClassPlan, Name, Plan, Stage, Trace, package_of};
use nullrtc_passes::{DeclarationSource, Detail};

use crate::error::{Error, Result};
use crate::exception;
use crate::instrumenter::Instrumenter;
use crate::output::{Output, rewrite};
use crate::planning::ThreadPlanner;
use crate::session::Session;
use crate::store::{Form, PackageRoot, Store, Views};
use crate::summary::Warning;
use crate::walk::{InputClass, Walk};

impl Session<'_> {
    /// Plans and applies each class in one step, so that no plan of the whole input is ever held.
    pub fn instrument(&self, inputs: &[PathBuf], instrumenter: &Instrumenter, output: Output) -> Result<()> {
        let transaction = output.begin(inputs, self)?;
        let transaction = self.with_views(inputs, output.path, instrumenter, |walk, views| {
            let start = || ThreadPlanner::new(instrumenter, views, self.summary);
            rewrite(walk, output, transaction, start, |planner, class| {
                if walk.is_done(class, instrumenter.digest)? {
                    return Ok(None);
                }
                let changed = instrumenter.apply_to(class.file, &planner.plan(class, Detail::Checks)?);
                changed.map_err(|source| Error::Instrument { class: class.stored.label(), source })
            })
        })?;
        self.warn_of_unused_options(instrumenter);
        transaction.commit(self)
    }

    /// The checks that [`Self::instrument`] would add.
    pub fn plan(&self, inputs: &[PathBuf], instrumenter: &Instrumenter) -> Result<Plan> {
        let classes = self.each_class(inputs, instrumenter, |walk, planner, class| {
            if !walk.is_done(class, instrumenter.digest)? {
                return planner.plan(class, Detail::Proofs);
            }
            self.summary.warn(Warning::LeftOutOfPlan);
            Ok(ClassPlan { digest: class.file.digest(), ..ClassPlan::default() })
        })?;
        self.warn_of_unused_options(instrumenter);
        Ok(plan_of(classes, instrumenter))
    }

    /// Like [`Self::plan`], but refuses an instrumented class, whose checks would be missing from a comparison.
    pub fn plan_to_compare(&self, inputs: &[PathBuf], instrumenter: &Instrumenter) -> Result<Plan> {
        let classes = self.each_class(inputs, instrumenter, |_, planner, class| match class.file.mark() {
            Some(_) => Err(Error::Instrumented(class.stored.label())),
            None => planner.plan(class, Detail::Proofs),
        })?;
        Ok(plan_of(classes, instrumenter))
    }

    /// What `stage` made of each class.
    pub fn trace(&self, inputs: &[PathBuf], instrumenter: &Instrumenter, stage: Stage) -> Result<Trace> {
        let classes = self.each_class(inputs, instrumenter, |walk, planner, class| {
            walk.warn_if_instrumented(class);
            planner.plan(class, Detail::Checks)?;
            planner.trace(class, stage)
        })?;
        Ok(Trace { stage: stage.name(), classes: classes.into_iter().collect() })
    }

    /// Finds the faults of the class path and of `--exception`, without an input.
    pub fn check_options(&self, instrumenter: &Instrumenter) -> Result<()> {
        self.with_views(&[], None, instrumenter, |_, _| Ok(()))
    }

    pub fn open_class_path(&self) -> Result<ClassPath> {
        Store::open(&[], None, self).map(ClassPath)
    }

    /// The packages, as `com/acme`, of the classes that the classes of `inputs` name.
    pub fn packages_used_by(&self, inputs: &[PathBuf]) -> Result<BTreeSet<Name>> {
        let store = Store::open(inputs, None, &Session { class_path: &[], ..*self })?;
        let named = |(): &mut (), class: &InputClass| {
            Ok(Vec::from_iter(class.file.class_names().map(|it| Name::from(package_of(it)))))
        };
        let classes = Walk::new(&store, self).classes(|| (), named)?;
        Ok(classes.into_iter().flat_map(|(_, packages)| packages).collect())
    }

    /// The package roots of those `inputs` that are single class files.
    pub fn roots_of_lone_classes(&self, inputs: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let store = Store::open(inputs, None, &Session { class_path: &[], ..*self })?;
        let roots = store.inputs.iter().filter_map(|input| match &input.form {
            Form::Class { root: PackageRoot::Around { folder, .. } } => Some(folder.clone()),
            _ => None,
        });
        Ok(roots.collect())
    }

    pub(crate) fn each_class<T: Send>(
        &self,
        inputs: &[PathBuf],
        instrumenter: &Instrumenter,
        work: impl for<'s> Fn(&Walk<'s>, &mut ThreadPlanner<'_, 's>, &InputClass<'_, 's>) -> Result<T> + Sync,
    ) -> Result<Vec<(Name, T)>> {
        self.with_views(inputs, None, instrumenter, |walk, views| {
            walk.classes(
                || ThreadPlanner::new(instrumenter, views, self.summary),
                |planner, class| work(walk, planner, class),
            )
        })
    }

    /// What `work` yields stands only if no class that it needed was damaged.
    fn with_views<T>(
        &self,
        inputs: &[PathBuf],
        output: Option<&Path>,
        instrumenter: &Instrumenter,
        work: impl for<'s> FnOnce(&Walk<'s>, &Views<'s>) -> Result<T>,
    ) -> Result<T> {
        let store = Store::open(inputs, output, self)?;
        let views = Views::new(&store);
        if let Some(name) = &instrumenter.options().exception {
            let warning = exception::check(name, &views.outside())?;
            self.summary.tally().warnings.extend(warning);
        }
        let result = work(&Walk::new(&store, self), &views)?;
        drop(views);
        store.close().map(|()| result)
    }

    fn warn_of_unused_options(&self, instrumenter: &Instrumenter) {
        let mut tally = self.summary.tally();
        if tally.instrumented_already == 0 {
            tally.warnings.extend(instrumenter.pipeline.unused_options().map(Warning::Unused));
        }
    }
}

/// The entries of a class path, open for reading.
pub struct ClassPath(Store);

impl ClassPath {
    pub fn declarations(&self) -> impl DeclarationSource {
        Views::new(&self.0).outside()
    }
}

fn plan_of(classes: Vec<(Name, ClassPlan)>, instrumenter: &Instrumenter) -> Plan {
    Plan { options: instrumenter.digest, recipes: instrumenter.recipes.clone(), classes: classes.into_iter().collect() }
}
