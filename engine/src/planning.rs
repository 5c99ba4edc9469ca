//! Plans the classes of a walk on one thread, each with what its own loader would see.

use nullrtc_ir::{ClassPlan, MethodTrace, Stage};
use nullrtc_passes::{ClassPlanner, DeclarationSource, Detail, OnViolation};

use crate::error::Result;
use crate::instrumenter::{Instrumenter, plan_with, trace_with};
use crate::library_module::LIBRARY_MODULE;
use crate::store::{Input, PackageRoot, View, Views};
use crate::summary::{Summary, Warning};
use crate::walk::InputClass;

/// Keeps what it has resolved from one class to the next.
pub(crate) struct ThreadPlanner<'p, 's> {
    instrumenter: &'p Instrumenter,
    views: &'p Views<'s>,
    summary: &'p Summary,
    loaders: Vec<Loader<'p, 's>>,
}

struct Loader<'p, 's> {
    input: &'s Input,
    root: PackageRoot,
    view: &'p View<'s>,
    planner: ClassPlanner<'p>,
}

impl<'p, 's> ThreadPlanner<'p, 's> {
    pub(crate) fn new(instrumenter: &'p Instrumenter, views: &'p Views<'s>, summary: &'p Summary) -> Self {
        Self { instrumenter, views, summary, loaders: Vec::new() }
    }

    /// The plan for a class, counted in the summary.
    pub(crate) fn plan(&mut self, class: &InputClass<'_, 's>, detail: Detail) -> Result<ClassPlan> {
        let (summary, on_violation) = (self.summary, self.instrumenter.options().on_violation);
        let decl = class.declare()?;
        let Loader { view, planner, .. } = self.loader(class);
        let planned = plan_with(planner, class.file, decl, detail).map_err(|cause| class.stored.unreadable(cause))?;
        let needs_library = on_violation == OnViolation::Report && !planned.plan.changes_nothing();
        let module = needs_library.then(|| view.module_of(decl)?.module.as_ref()).flatten();
        let module = module.filter(|module| !module.requires.iter().any(|name| name == LIBRARY_MODULE));

        let mut tally = summary.tally();
        tally.count(&planned.plan);
        tally.proved += planned.proved;
        tally.untouchable += usize::from(planned.is_untouchable);
        tally.has_checked_code |= planned.has_checked_code;
        tally.warnings.extend(planned.warnings);
        tally.warnings.extend(module.map(|module| Warning::ModuleNeedsLibrary(module.name.clone())));
        Ok(planned.plan)
    }

    pub(crate) fn trace(&mut self, class: &InputClass<'_, 's>, stage: Stage) -> Result<Vec<MethodTrace>> {
        let decl = class.declare()?;
        trace_with(&self.loader(class).planner, class.file, decl, stage).map_err(|cause| class.stored.unreadable(cause))
    }

    fn loader(&mut self, class: &InputClass<'_, 's>) -> &Loader<'p, 's> {
        let (input, root) = (class.input, class.input.package_root(class.entry, class.name));
        let known = self.loaders.iter().rposition(|loader| std::ptr::eq(loader.input, input) && loader.root == root);
        let index = known.unwrap_or_else(|| {
            let view = self.views.of(input, &root);
            self.loaders.push(Loader { input, root, view, planner: self.instrumenter.pipeline.class_planner(view) });
            self.loaders.len() - 1
        });
        &self.loaders[index]
    }
}

impl Drop for ThreadPlanner<'_, '_> {
    fn drop(&mut self) {
        self.summary.tally().missing.extend(self.loaders.iter().flat_map(|loader| loader.planner.missing_classes()));
    }
}
