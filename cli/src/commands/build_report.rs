//! `nullrtc build-report`: all that a build plugin wants after the tests, in one call.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Parser;
use miette::{IntoDiagnostic, Result};
use nullrtc_engine::shown;
use nullrtc_report::{Baseline, Context, Findings, Format, Module, Owner, Selection, Summary};
use nullrtc_sources::Sources;

use super::logs::read_logs;
use super::report_context::{ReportContext, name_of};
use super::source_roots::SourceRoots;
use super::{Status, report_files, session};
use crate::{arguments, console};

#[derive(clap::Args)]
pub(crate) struct BuildReport {
    /// Files that each hold the options of one module
    modules: Vec<PathBuf>,
    /// A module that did not get as far as its tests
    #[arg(long)]
    absent: Vec<String>,
    /// The folder of the build, if these are all its modules
    #[arg(long)]
    root: Option<PathBuf>,
    /// The folder for the reports
    #[arg(long)]
    output: Option<PathBuf>,
    /// The file that gets the message with which the build must fail, if it must
    #[arg(long)]
    failure: Option<PathBuf>,
    /// Add the new findings to the baselines
    #[arg(long)]
    accept: bool,
    /// Remove what no longer fires from the baselines that several modules may share
    #[arg(long)]
    prune: bool,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct ModuleOptions {
    #[arg(long)]
    name: String,
    #[arg(long)]
    log: Vec<PathBuf>,
    #[command(flatten)]
    sources: SourceRoots,
    #[command(flatten)]
    context: ReportContext,
    #[arg(long)]
    baseline: PathBuf,
    /// No other module uses that file
    #[arg(long)]
    owns_baseline: bool,
    #[arg(long)]
    gap: Vec<String>,
    #[arg(long)]
    require_checks: bool,
    /// The command that writes the baseline
    #[arg(long)]
    accept_with: String,
}

const NO_CHECKS: &str = "\
the tests ran, but no check was in force in the build's own classes.
Put @NullMarked on a package, or checked = [\"com.acme.**\"] into nullrtc.toml.
Without any contract, nullrtc still tells where the null of each NullPointerException in a test came from. \
To keep only that, set requireChecks to false.";

impl BuildReport {
    pub(super) fn run(self) -> Result<Status> {
        let read = |file: &PathBuf| ModuleOptions::try_parse_from(arguments::in_file(file)?).into_diagnostic();
        let options = self.modules.iter().map(read).collect::<Result<Vec<_>>>()?;
        let findings = options.iter().map(|it| read_logs(&it.log)).collect::<Result<Vec<_>>>()?;
        let unchecked = options.iter().zip(&findings).find(|(module, findings)| {
            module.require_checks && !module.log.is_empty() && !findings.had_checks_in_force()
        });
        let lacks_checks = unchecked.is_some();
        let findings = Findings::of_modules(findings);
        let sources = Sources::open(options.iter().flat_map(|it| it.sources.roots()))?;

        let mut baselines = BTreeMap::new();
        for ModuleOptions { baseline: path, accept_with, .. } in &options {
            let baseline = match path.exists() {
                true if self.accept => report_files::read_baseline_to_replace(path)?,
                true => report_files::read_baseline(path, accept_with)?,
                false => Baseline::parse(&shown(path), std::iter::empty())?,
            };
            baselines.insert(&**path, baseline);
        }
        let not_run = ["no test ran".to_owned()];
        let present = options.iter().map(|module| Module {
            name: &module.name,
            baseline: &baselines[&*module.baseline],
            gaps: &module.gap,
            is_conclusive: self.is_conclusive(module, &options),
        });
        let nothing = Baseline::default();
        let absent = self.absent.iter().map(|name| Module { name, gaps: &not_run, ..Module::lone(&nothing) });
        let modules = Vec::from_iter(present.chain(absent));
        let main = &[Owner::Main];
        let context = &self.context(&options, &sources)?;
        let selection =
            Selection { shown: main, failing: main, lacks_checks, modules: &modules, sources: &sources, context };
        let summary = Summary::of(&findings, selection);

        for (&path, baseline) in &baselines {
            let is_shared = options.iter().any(|it| it.baseline == path && !it.owns_baseline);
            if self.accept || self.prune && is_shared && path.exists() {
                self.rewrite(path, baseline, &summary)?;
            }
        }
        if let Some(folder) = &self.output {
            report_files::write_all(&summary, folder)?;
            // Each module has listed its own findings before the whole build is reported.
            let format = if self.failure.is_some() { Format::Brief } else { Format::Verdict };
            console::print_with(|out| summary.write(format, out))?;
        }
        if let (Some(file), Some(module), false) = (&self.failure, options.first(), summary.passes()) {
            let message = if lacks_checks { NO_CHECKS.into() } else { summary.failure(&module.accept_with) };
            session::write_file(file, format!("nullrtc: {message}").as_bytes())?;
        }
        Ok(Status::found_if(!summary.passes()))
    }

    fn context(&self, modules: &[ModuleOptions], sources: &Sources) -> Result<Context> {
        let Some((first, others)) = modules.split_first() else { return Ok(Context::default()) };
        let project = self.root.as_deref().filter(|_| self.failure.is_none()).map_or(first.name.clone(), name_of);
        let mut context = first.context.resolve(Some(&project), modules.iter().flat_map(|it| &it.log), sources)?;
        for other in others {
            context.suppression_keys.extend(other.context.suppression_keys()?);
        }
        Ok(context)
    }

    /// A file outside the build's folder may serve another build too.
    fn is_conclusive(&self, module: &ModuleOptions, all: &[ModuleOptions]) -> bool {
        let is_inside = self.root.as_ref().is_some_and(|root| module.baseline.starts_with(root));
        let knows_all_users = module.owns_baseline || is_inside && self.absent.is_empty();
        knows_all_users && all.iter().all(|it| it.baseline != module.baseline || it.gap.is_empty())
    }

    fn rewrite(&self, path: &Path, old: &Baseline, summary: &Summary) -> Result<()> {
        let new = summary.baseline_after(old);
        let (added, removed) = (new.entries_beyond(old), old.entries_beyond(&new));
        if !self.accept && removed == 0 {
            return Ok(());
        } else if new.is_empty() && !path.exists() {
            return console::print("There is nothing for a baseline\n");
        }
        session::write_file(path, new.render().as_bytes())?;
        let kept = match summary.unproven_entries(old) {
            0 => String::new(),
            count => format!(", {count} kept that did not fire here but may in other tests"),
        };
        let path = shown(path);
        console::print(format!(
            "Wrote {path}, which belongs in version control: {added} added, {removed} removed{kept}\n"
        ))
    }
}
