//! The child process of a JVM, which instruments each class that the agent sends.

use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;
use std::sync::Arc;

use nullrtc_engine::{
    ApplyError, ClassBytes, Instrumenter, PlannedClass, Session, Summary, Unobserved, generated_sources, read_contracts,
};
use nullrtc_ir::{Code, Mark, Name, dotted};
use nullrtc_passes::{DeclarationSource, Detail, OnViolation, PlanningOptions, When};
use nullrtc_report::{ClassRecord, Owner};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bundle::AgentOptions;
use crate::error::{AgentError, Result};
use crate::loader::{Inquiry, Loader};
use crate::probes::Probes;
use crate::protocol::{Reply, Request};

/// Replies to the requests on standard input until the JVM ends. It adds each class to the file `records`.
pub fn serve(folder: &Path, records: Option<&Path>, jvm: Option<String>, warn: &dyn Fn(&str)) -> Result<()> {
    let mut input = crate::lifetime::requests().map_err(AgentError::Request)?;

    let AgentOptions { planning, class_path, contracts, generated } = AgentOptions::read(folder)?;
    // `nullrtc agent` has warned of bad entries.
    let contracts = Arc::new(read_contracts(&contracts)?.0);
    let planning =
        PlanningOptions { contracts: contracts.clone(), generated_sources: generated_sources(&generated), ..planning };
    let session = Session {
        class_path: &class_path,
        contracts: &contracts,
        threads: 1,
        observer: &Unobserved,
        summary: &Summary::default(),
    };
    let class_path = session.open_class_path()?;
    let in_agent = |on_violation, trails| {
        Instrumenter::new(PlanningOptions { on_violation, trails, is_for_agent: true, ..planning.clone() })
    };
    let mut helper = Helper {
        familiar_marks: marks_in_any_mode(&planning),
        for_own_code: &in_agent(planning.on_violation, planning.trails),
        for_tests: &in_agent(OnViolation::Report, Some(Code::Test)),
        for_tools: &in_agent(OnViolation::Report, Some(Code::Tool)),
        for_libraries: &in_agent(OnViolation::Report, None),
        class_path: &class_path.declarations(),
        records: records.and_then(|path| File::options().append(true).open(path).ok()),
        probes: Probes::new(jvm),
        warn,
        said: FxHashSet::default(),
    };
    let mut loaders = FxHashMap::<u64, Loader>::default();

    let mut output = io::stdout().lock();
    while let Some(request) = Request::read(&mut input).map_err(AgentError::Request)? {
        request.collected_loaders.iter().for_each(|loader| drop(loaders.remove(loader)));
        let reply = helper.reply(loaders.entry(request.loader).or_default(), request);
        if output.write_all(&reply.encode()).and_then(|()| output.flush()).is_err() {
            break;
        }
    }
    Ok(())
}

/// A build may ship checks that throw, and run its tests under an agent that reports. They are the same checks.
fn marks_in_any_mode(options: &PlanningOptions) -> Vec<Mark> {
    let modes = [(OnViolation::Throw, None), (OnViolation::Report, None), (OnViolation::Report, Some(Code::Main))];
    let marks = modes.map(|(on_violation, trails)| {
        [When::Always, When::Assertions]
            .map(|when| PlanningOptions { on_violation, trails, when, ..options.clone() }.digest().mark())
    });
    marks.concat()
}

struct Helper<'a> {
    for_own_code: &'a Instrumenter,
    for_tests: &'a Instrumenter,
    for_tools: &'a Instrumenter,
    /// Its checks always call the run-time library, which throws only if the blame falls outside the libraries.
    for_libraries: &'a Instrumenter,
    familiar_marks: Vec<Mark>,
    class_path: &'a dyn DeclarationSource,
    records: Option<File>,
    probes: Probes,
    warn: &'a dyn Fn(&str),
    /// The topics of the warnings so far.
    said: FxHashSet<String>,
}

/// Why a class gets no checks.
#[derive(Debug, thiserror::Error)]
enum Miss {
    #[error(transparent)]
    Class(#[from] nullrtc_engine::ClassError),
    #[error(transparent)]
    Apply(#[from] ApplyError),
    #[error("they need members that no redefinition may add")]
    Redefinition,
}

impl Helper<'_> {
    fn reply(&mut self, loader: &mut Loader, mut request: Request) -> Reply {
        for answer in request.answers.drain(..) {
            let name = answer.question.name.clone();
            if let Err(error) = loader.learn(answer, &self.for_own_code.options().contracts) {
                self.warn(format!("cannot read {}, so checks may be lost: {error}", dotted(&name)));
            }
        }
        let class = ClassBytes::parse(&request.class);
        let name = class.as_ref().ok().and_then(|class| class.name().ok()).map_or("a class".into(), Name::from);
        class.map_err(Miss::from).and_then(|class| self.instrument(loader, &class, &request)).unwrap_or_else(|why| {
            self.warn(format!("{} gets no checks: {why}", dotted(&name)));
            self.record(ClassRecord::missed(dotted(&name), request.owner, why.to_string()));
            Reply::Unchanged
        })
    }

    fn instrument(
        &mut self,
        loader: &mut Loader,
        class: &ClassBytes,
        request: &Request,
    ) -> std::result::Result<Reply, Miss> {
        let name = class.name()?;
        let instrumenter = match request.owner {
            Owner::Main => self.for_own_code,
            Owner::Library if request.is_tool => self.for_tools,
            // Nobody can annotate a library.
            Owner::Library if self.for_own_code.options().learn => return Ok(Reply::Unchanged),
            Owner::Library => self.for_libraries,
            Owner::Test if class.mark().is_some() => return Ok(Reply::Unchanged),
            Owner::Test => self.for_tests,
        };
        // The JVM rebuilds such a class's bytes for a retransformation, without the annotations that it never kept.
        if request.is_redefined && !loader.added_members.contains_key(name) {
            return Ok(Reply::Unchanged);
        }
        loader.define(class, &request.root, &instrumenter.options().contracts)?;
        if let Some(mark) = class.mark() {
            if !self.familiar_marks.contains(&mark) {
                self.warn_of_first(name, "is already instrumented with other options, and keeps those checks");
            }
            self.record(ClassRecord::instrumented_before(dotted(name), request.owner));
            return Ok(Reply::Unchanged);
        }
        let mut planned = match self.plan(instrumenter, &loader.inquiry(self.class_path), class, request)? {
            Continue(planned) => planned,
            Break(reply) => return Ok(reply),
        };
        let first_probe = self.probes.place(request.loader, name, &mut planned.plan);
        let instrumented = instrumenter.apply(class, &planned.plan)?;
        if instrumented.is_some() && class.is_for_newer_java() {
            self.warn_of_first(name, "is for a newer Java than this nullrtc knows");
        }

        let added = instrumented.as_deref().map_or(Ok(Vec::new()), |bytes| class.members_added_in(bytes))?;
        match loader.added_members.get(name).filter(|_| request.is_redefined) {
            Some(before) if *before == added => {}
            Some(before) if before.is_empty() => return Err(Miss::Redefinition),
            Some(_) => self.warn(format!(
                "the JVM will refuse to redefine {}, since its checks now need other members; restart it",
                dotted(name)
            )),
            None if instrumented.is_some() || request.owner != Owner::Library => {
                if instrumented.is_some() {
                    loader.added_members.insert(name.into(), added);
                }
                let record = ClassRecord::checked(dotted(name), request.owner, planned.plan.check_count());
                if planned.plan.check_count() > 0 || request.owner != Owner::Library {
                    let record = record.in_source(loader.source_file(name), planned.has_checked_code, planned.marks);
                    self.record(record.with_usage(planned.usage, self.probes.jvm.clone().zip(first_probe)));
                }
            }
            None => {}
        }
        Ok(instrumented.map_or(Reply::Unchanged, Reply::Instrumented))
    }

    /// A plan stands only once the loader has answered every question that it raised.
    fn plan(
        &mut self,
        instrumenter: &Instrumenter,
        inquiry: &Inquiry,
        class: &ClassBytes,
        request: &Request,
    ) -> std::result::Result<ControlFlow<Reply, PlannedClass>, Miss> {
        let Some(decl) = inquiry.class(class.name()?) else { return Ok(Break(Reply::Unchanged)) };
        let is_shown = self.records.is_some() && request.owner == Owner::Main;
        let planned = instrumenter.plan(class, decl, inquiry, if is_shown { Detail::Marks } else { Detail::Checks })?;
        let (changes, has_checks) = (!planned.plan.changes_nothing(), planned.plan.check_count() > 0);
        // A proxy lies in its interface's package, but copies none of the annotations that allow null.
        let is_made_at_run_time = changes && !class.has_line_numbers() && !inquiry.has_file(decl, &decl.name);
        // The verifier loads the class of every exception that is thrown.
        let exception = instrumenter.options().exception.clone().filter(|name| !name.starts_with("java/"));
        let missing_exception = exception.filter(|name| has_checks && !inquiry.has_file(decl, name));
        if let Some(questions) = inquiry.take_open_questions() {
            return Ok(Break(Reply::Questions(questions)));
        }
        if planned.is_in_bare_package && !changes && planned.warnings.is_empty() && !request.is_redefined {
            return Ok(Break(Reply::InBarePackage));
        }
        if is_made_at_run_time {
            return Ok(Break(Reply::Unchanged));
        }
        if let Some(exception) = missing_exception {
            let why = format!("its loader cannot find --exception {}", dotted(&exception));
            self.warn_of_first(&decl.name, &format!("gets no checks, since {why}"));
            self.record(ClassRecord::missed(dotted(&decl.name), request.owner, why));
            return Ok(Break(Reply::Unchanged));
        }
        // Nobody can shorten a library's method.
        planned
            .warnings
            .iter()
            .filter(|_| request.owner == Owner::Main)
            .for_each(|warning| self.warn(warning.to_string()));
        Ok(Continue(planned))
    }

    /// One write, which the system keeps apart from those of other JVMs.
    fn record(&mut self, record: ClassRecord) {
        if let Some(Err(error)) = self.records.as_mut().map(|file| file.write_all(&record.to_line())) {
            self.records = None;
            self.warn(format!("cannot record the classes that have checks: {error}"));
        }
    }

    fn warn(&mut self, warning: String) {
        if !self.said.contains(&warning) {
            (self.warn)(&warning);
            self.said.insert(warning);
        }
    }

    /// For what holds of a whole jar.
    fn warn_of_first(&mut self, class: &str, what: &str) {
        if self.said.insert(what.into()) {
            (self.warn)(&format!("{} {what}; other such classes are not listed", dotted(class)));
        }
    }
}
