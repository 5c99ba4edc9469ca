//! Feeds the classes of a walk through the frontend and the passes.

mod exception;

use miette::{Result, WrapErr};
use nullrtc_frontend_classfile::lower;
use nullrtc_ir::{ClassDecl, ClassPlan, Digest, Plan, dotted};
use nullrtc_passes::{Analysis, ClassPlanner, DeclarationSource, Detail, OnViolation, Pipeline};

use crate::store::{Home, Input, View, Views};
use crate::walk::{InputClass, Walk};

pub(crate) struct Planning<'w, 's> {
    pub(crate) walk: &'w Walk<'s>,
    pub(crate) planner: Pipeline,
    /// The digest of the options.
    pub(crate) options: Digest,
    views: Views<'s>,
}

/// Plans classes on one thread, and keeps what it has resolved.
pub(crate) struct Planner<'p, 's> {
    planning: &'p Planning<'p, 's>,
    loaders: Vec<Loader<'p, 's>>,
}

struct Loader<'p, 's> {
    input: &'s Input,
    home: Home,
    view: &'p View<'s>,
    worker: ClassPlanner<'p>,
}

impl<'w, 's> Planning<'w, 's> {
    pub(crate) fn new(walk: &'w Walk<'s>) -> Result<Self> {
        let (options, views) = (&walk.settings.planning, Views::new(walk.store));
        if let Some(exception) = &options.exception {
            exception::check(exception, &views.outside())?;
        }
        Ok(Self { walk, planner: Pipeline::new(options.clone()), options: options.digest(), views })
    }

    pub(crate) fn for_thread(&self) -> Planner<'_, 's> {
        Planner { planning: self, loaders: Vec::new() }
    }

    pub(crate) fn plan_of(&self, classes: Vec<(nullrtc_ir::Name, ClassPlan)>) -> Plan {
        Plan { options: self.options, recipes: self.planner.recipes(), classes: classes.into_iter().collect() }
    }

    /// Call it once every class is planned.
    pub(crate) fn warn_of_unused_options(&self) {
        let mut tally = self.walk.summary.tally();
        if tally.instrumented_already == 0 {
            let suppressions =
                self.planner.unused_suppressions().map(|it| format!("suppression `{it}` matches no check"));
            let patterns =
                self.planner.unused_checked_patterns().map(|it| format!("--checked `{it}` matches no class"));
            tally.warnings.extend(suppressions.chain(patterns));
        }
    }
}

impl<'p, 's> Planner<'p, 's> {
    /// The plan for a class, counted in the summary.
    pub(crate) fn plan(&mut self, class: &InputClass<'_, 's>, detail: Detail) -> Result<ClassPlan> {
        let Planning { walk, planner, .. } = self.planning;
        self.analyze_in_view(class, detail, |analysis, decl, view| {
            // Only a stored plan needs to recognize its class.
            let plan = analysis.plan(if detail == Detail::Checks { Digest::default() } else { class.file.digest() });
            let shortfalls = analysis.shortfalls();
            let reports = planner.options().on_violation == OnViolation::Report && !plan.changes_nothing();
            let module = reports.then(|| view.module_of(decl)?.module.as_ref()).flatten();

            let mut tally = walk.summary.tally();
            tally.count(&plan);
            tally.proved += analysis.proved_count();
            tally.untouchable += usize::from(analysis.is_untouchable());
            tally.has_checked_code = tally.has_checked_code || analysis.has_checked_code();
            tally
                .warnings
                .extend(shortfalls.iter().map(|it| format!("{}.{}: {}", dotted(class.name), it.method, it.why)));
            tally.warnings.extend(module.map(|module| {
                let name = &module.name;
                format!(
                    "module {name} needs --add-reads {name}=ALL-UNNAMED to reach a run-time library on the class path"
                )
            }));
            plan
        })
    }

    pub(crate) fn analyze<T>(&mut self, class: &InputClass<'_, 's>, read: impl FnOnce(&Analysis) -> T) -> Result<T> {
        self.analyze_in_view(class, Detail::Reasons, |analysis, _, _| read(analysis))
    }

    fn analyze_in_view<T>(
        &mut self,
        class: &InputClass<'_, 's>,
        detail: Detail,
        read: impl FnOnce(&Analysis, &ClassDecl, &View<'s>) -> T,
    ) -> Result<T> {
        let decl = class.stored.declare(class.file)?;
        let Loader { view, worker, .. } = self.loader(class.input, class.input.home(class.entry, class.name));
        let flow =
            lower(class.file, decl, &worker.demand(decl, detail)).wrap_err_with(|| class.stored.cannot_read())?;
        Ok(read(&worker.analyze(decl, &flow, detail), decl, view))
    }

    fn loader(&mut self, input: &'s Input, home: Home) -> &Loader<'p, 's> {
        let known = self.loaders.iter().rposition(|loader| std::ptr::eq(loader.input, input) && loader.home == home);
        let index = known.unwrap_or_else(|| {
            let view = self.planning.views.of(input, &home);
            self.loaders.push(Loader { input, home, view, worker: self.planning.planner.class_planner(view) });
            self.loaders.len() - 1
        });
        &self.loaders[index]
    }
}

impl Drop for Planner<'_, '_> {
    fn drop(&mut self) {
        let missing = self.loaders.iter().flat_map(|loader| loader.worker.missing_classes());
        self.planning.walk.summary.tally().missing.extend(missing);
    }
}
