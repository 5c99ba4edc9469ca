//! The child process of a JVM, which plans and instruments each class that the agent sends.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use miette::{IntoDiagnostic, Report, Result, WrapErr, miette};
use nullrtc_classfile::ClassFile;
use nullrtc_classfile::{AttributeName, NEWEST_KNOWN_VERSION};
use nullrtc_frontend_classfile::lower;
use nullrtc_ir::{ClassPlan, Digest, Name, Recipes, dotted, format_name};
use nullrtc_passes::{DeclarationSource, Detail, Pipeline};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bundle::StoredOptions;
use super::loader::{Inquiry, Loader};
use super::protocol::{Reply, Request};
use super::roots;
use crate::console::{self, causes};
use crate::store::{Store, Views};

/// Replies to the requests on standard input until the JVM ends.
pub(crate) fn serve(folder: &Path) -> Result<()> {
    #[cfg(unix)]
    super::lifetime::tie_to_parent();

    let StoredOptions { planning, class_path } = StoredOptions::read(folder)?;
    let store = Store::open(&[], &class_path, None, 1)?;
    let (options, planner) = (planning.digest(), Pipeline::new(planning));
    let class_path = &Views::new(&store).outside();
    let mut helper = Helper { recipes: planner.recipes(), planner, options, class_path, said: FxHashSet::default() };
    let mut loaders = FxHashMap::<u64, Loader>::default();

    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    while let Some(request) = Request::read(&mut input).into_diagnostic().wrap_err("cannot read the agent's request")? {
        request.collected_loaders.iter().for_each(|loader| drop(loaders.remove(loader)));
        let reply = helper.reply(loaders.entry(request.loader).or_default(), request);
        if output.write_all(&reply.encode()).and_then(|()| output.flush()).is_err() {
            break;
        }
    }
    Ok(())
}

struct Helper<'a> {
    planner: Pipeline,
    recipes: Recipes,
    options: Digest,
    class_path: &'a dyn DeclarationSource,
    /// The topics of the warnings so far.
    said: FxHashSet<String>,
}

impl Helper<'_> {
    fn reply(&mut self, loader: &mut Loader, mut request: Request) -> Reply {
        for answer in request.answers.drain(..) {
            let name = answer.question.name.clone();
            if let Err(error) = loader.learn(answer) {
                self.warn(format!("cannot read {}, so checks may be lost: {}", dotted(&name), causes(&error)));
            }
        }
        if roots::is_left_alone(&request.root) {
            return Reply::Unchanged;
        }
        let class = ClassFile::parse(&request.class);
        let name = class.as_ref().ok().and_then(|class| class.name().ok()).map_or("a class".into(), Name::from);
        class.map_err(Report::new).and_then(|class| self.instrument(loader, &class, &request)).unwrap_or_else(|error| {
            self.warn(format!("{} gets no checks: {}", dotted(&name), causes(&error)));
            Reply::Unchanged
        })
    }

    fn instrument(&mut self, loader: &mut Loader, class: &ClassFile, request: &Request) -> Result<Reply> {
        let name = class.name()?;
        // The JVM rebuilds such a class's bytes for a retransformation, without the annotations that it never kept.
        if request.is_redefined && !loader.added_members.contains_key(name) {
            return Ok(Reply::Unchanged);
        }
        loader.define(class, &request.root)?;
        if let Some(mark) = class.mark() {
            if mark != self.options.mark() {
                self.warn_of_first(name, "is already instrumented with other options, and keeps those checks");
            }
            return Ok(Reply::Unchanged);
        }
        let plan = match self.plan(&loader.inquiry(self.class_path), class, request.is_redefined)? {
            Continue(plan) => plan,
            Break(reply) => return Ok(reply),
        };
        let instrumented = nullrtc_backend_bytecode::instrument(class, &plan, &self.recipes, self.options)?;
        if instrumented.is_some() && class.major_version() > NEWEST_KNOWN_VERSION {
            self.warn_of_first(name, "is for a newer Java than this nullrtc knows");
        }

        let added = instrumented.as_deref().map_or(Ok(Vec::new()), |bytes| added_members(class, bytes))?;
        match loader.added_members.get(name).filter(|_| request.is_redefined) {
            Some(before) if *before == added => {}
            Some(before) if before.is_empty() => return Err(miette!("they need members that no redefinition may add")),
            Some(_) => self.warn(format!(
                "the JVM will refuse to redefine {}, since its checks now need other members; restart it",
                dotted(name)
            )),
            None if instrumented.is_some() => drop(loader.added_members.insert(name.into(), added)),
            None => {}
        }
        Ok(instrumented.map_or(Reply::Unchanged, Reply::Instrumented))
    }

    /// A worker remembers which classes are missing, so each attempt has a new one.
    fn plan(
        &mut self,
        inquiry: &Inquiry,
        class: &ClassFile,
        is_redefined: bool,
    ) -> Result<ControlFlow<Reply, ClassPlan>> {
        let decl = inquiry.class(class.name()?).ok_or_else(|| miette!("it has no declarations"))?;
        let worker = self.planner.class_planner(inquiry);
        let (demand, is_in_bare_package) = (worker.demand(decl, Detail::Checks), worker.is_in_bare_package(decl));
        if let Some(questions) = inquiry.take_open_questions() {
            return Ok(Break(Reply::Questions(questions)));
        }
        let flow = lower(class, decl, &demand)?;
        let analysis = worker.analyze(decl, &flow, Detail::Checks);
        let (plan, shortfalls) = (analysis.plan(Digest::default()), analysis.shortfalls());
        drop(analysis);
        drop(worker);

        let has_checks = !plan.changes_nothing();
        // A proxy lies in its interface's package, but copies none of the annotations that allow null.
        let is_made_at_run_time = has_checks && !has_line_numbers(class) && !inquiry.has_file(decl, &decl.name);
        // The verifier loads the class of every exception that is thrown.
        let exception = self.planner.options().exception.clone().filter(|name| !name.starts_with("java/"));
        let missing_exception = exception.filter(|name| has_checks && !inquiry.has_file(decl, name));
        if let Some(questions) = inquiry.take_open_questions() {
            return Ok(Break(Reply::Questions(questions)));
        }
        if is_in_bare_package && !has_checks && shortfalls.is_empty() && !is_redefined {
            return Ok(Break(Reply::InBarePackage));
        }
        if is_made_at_run_time {
            return Ok(Break(Reply::Unchanged));
        }
        if let Some(exception) = missing_exception {
            let what = format!("gets no checks, since its loader cannot find --exception {}", dotted(&exception));
            self.warn_of_first(&decl.name, &what);
            return Ok(Break(Reply::Unchanged));
        }
        shortfalls.iter().for_each(|it| self.warn(format!("{}.{}: {}", dotted(&decl.name), it.method, it.why)));
        Ok(Continue(plan))
    }

    fn warn(&mut self, warning: String) {
        if !self.said.contains(&warning) {
            console::warn(&warning);
            self.said.insert(warning);
        }
    }

    /// For what holds of a whole jar.
    fn warn_of_first(&mut self, class: &str, what: &str) {
        if self.said.insert(what.into()) {
            console::warn(format_args!("{} {what}; other such classes are not listed", dotted(class)));
        }
    }
}

/// Compilers write them unless told not to. Bytecode generators have no source to number.
fn has_line_numbers(class: &ClassFile) -> bool {
    let mut codes = class.methods().iter().filter_map(|method| class.code(method));
    codes.any(|code| code.attributes.has(AttributeName::LineNumberTable))
}

/// The backend puts new members after the old ones.
fn added_members(original: &ClassFile, instrumented: &[u8]) -> Result<Vec<Name>> {
    let class = ClassFile::parse(instrumented)?;
    let fields = class.fields().iter().skip(original.fields().len());
    let added = fields.chain(class.methods().iter().skip(original.methods().len()));
    let added = added.map(|member| Ok(format_name!("{}{}", class.utf8(member.name)?, class.utf8(member.descriptor)?)));
    let mut added = added.collect::<Result<Vec<_>>>()?;
    added.sort_unstable();
    Ok(added)
}
