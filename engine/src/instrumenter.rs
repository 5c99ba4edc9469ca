//! Takes one class through the frontend, the passes and the backend. Every command and the agent come through here.

use nullrtc_backend_bytecode::ApplyError;
use nullrtc_classfile::{AttributeName, ClassError, ClassFile, NEWEST_KNOWN_VERSION};
use nullrtc_frontend_classfile::{declare, lower};
use nullrtc_ir::{
    ClassDecl, ClassPlan, Digest, LineMark, Mark, MethodTrace, MethodUsage, Name, Recipes, Stage, dotted, format_name,
};
use nullrtc_passes::{ClassPlanner, DeclarationSource, Detail, ExternalContracts, Pipeline, PlanningOptions};

use crate::summary::Warning;

/// The options of a run, ready for use on any thread.
pub struct Instrumenter {
    pub(crate) pipeline: Pipeline,
    pub(crate) recipes: Recipes,
    /// Of the options.
    pub(crate) digest: Digest,
}

pub struct PlannedClass {
    pub plan: ClassPlan,
    /// Of the checks that are missing from the plan.
    pub warnings: Vec<Warning>,
    /// Whether its neighbours get no check unless they, or a class around them, hold an annotation.
    pub is_in_bare_package: bool,
    /// Only if they were asked for.
    pub marks: Vec<LineMark>,
    /// Only for main code that the agent follows.
    pub usage: Vec<MethodUsage>,
    pub(crate) proved: usize,
    pub(crate) is_untouchable: bool,
    pub has_checked_code: bool,
}

/// A class that a JVM is loading.
pub struct ClassBytes<'a>(ClassFile<'a>);

impl Instrumenter {
    pub fn new(options: PlanningOptions) -> Self {
        let (digest, pipeline) = (options.digest(), Pipeline::new(options));
        Self { recipes: pipeline.recipes(), pipeline, digest }
    }

    pub fn options(&self) -> &PlanningOptions {
        self.pipeline.options()
    }

    /// Plans a class on its own. It remembers nothing, so `source` may learn more before the next call.
    pub fn plan(
        &self,
        class: &ClassBytes,
        decl: &ClassDecl,
        source: &dyn DeclarationSource,
        detail: Detail,
    ) -> Result<PlannedClass, ClassError> {
        let planner = self.pipeline.class_planner(source);
        let planned = plan_with(&planner, &class.0, decl, detail)?;
        Ok(PlannedClass { is_in_bare_package: planner.is_in_bare_package(decl), ..planned })
    }

    /// `None` if the plan changes nothing.
    pub fn apply(&self, class: &ClassBytes, plan: &ClassPlan) -> Result<Option<Vec<u8>>, ApplyError> {
        self.apply_to(&class.0, plan)
    }

    pub(crate) fn apply_to(&self, class: &ClassFile, plan: &ClassPlan) -> Result<Option<Vec<u8>>, ApplyError> {
        nullrtc_backend_bytecode::instrument(class, plan, &self.recipes, self.digest)
    }
}

pub(crate) fn plan_with<'s>(
    planner: &ClassPlanner<'s>,
    class: &ClassFile,
    decl: &'s ClassDecl,
    detail: Detail,
) -> Result<PlannedClass, ClassError> {
    let flow = lower(class, decl, &planner.demand(decl, detail))?;
    let analysis = planner.analyze(decl, &flow);
    let shortfalls = analysis.shortfalls().into_iter();
    Ok(PlannedClass {
        // Only a stored plan needs to recognize its class.
        plan: analysis.plan(if detail == Detail::Proofs { class.digest() } else { Digest::default() }, detail),
        warnings: shortfalls
            .map(|it| Warning::Shortfall { class: dotted(&decl.name), method: it.method, why: it.why })
            .collect(),
        is_in_bare_package: false,
        marks: if detail == Detail::Marks { analysis.marks() } else { Vec::new() },
        proved: analysis.proved_count(),
        is_untouchable: analysis.is_untouchable(),
        has_checked_code: analysis.has_checked_code(),
        usage: analysis.into_usage(),
    })
}

pub(crate) fn trace_with<'s>(
    planner: &ClassPlanner<'s>,
    class: &ClassFile,
    decl: &'s ClassDecl,
    stage: Stage,
) -> Result<Vec<MethodTrace>, ClassError> {
    let flow = lower(class, decl, &planner.demand(decl, Detail::Reasons))?;
    Ok(planner.analyze(decl, &flow).trace(stage))
}

impl<'a> ClassBytes<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ClassError> {
        ClassFile::parse(bytes).map(Self)
    }

    pub fn name(&self) -> Result<&str, ClassError> {
        self.0.name()
    }

    pub fn digest(&self) -> Digest {
        self.0.digest()
    }

    pub fn mark(&self) -> Option<Mark> {
        self.0.mark()
    }

    pub fn declare(&self, contracts: &ExternalContracts) -> Result<ClassDecl, ClassError> {
        let mut decl = declare(&self.0)?;
        contracts.apply(&mut decl);
        Ok(decl)
    }

    pub fn is_for_newer_java(&self) -> bool {
        self.0.major_version() > NEWEST_KNOWN_VERSION
    }

    /// Compilers write them unless told not to. Bytecode generators have no source to number.
    pub fn has_line_numbers(&self) -> bool {
        let mut codes = self.0.methods().iter().filter_map(|method| self.0.code(method));
        codes.any(|code| code.attributes.has(AttributeName::LineNumberTable))
    }

    /// The names and descriptors of what `instrumented` has beyond this class, sorted.
    pub fn members_added_in(&self, instrumented: &[u8]) -> Result<Vec<Name>, ClassError> {
        let class = ClassFile::parse(instrumented)?;
        // The backend puts new members after the old ones.
        let added = class
            .fields()
            .iter()
            .skip(self.0.fields().len())
            .chain(class.methods().iter().skip(self.0.methods().len()));
        let added =
            added.map(|member| Ok(format_name!("{}{}", class.utf8(member.name)?, class.utf8(member.descriptor)?)));
        let mut added = added.collect::<Result<Vec<_>, ClassError>>()?;
        added.sort_unstable();
        Ok(added)
    }
}
