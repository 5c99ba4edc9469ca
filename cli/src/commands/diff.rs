//! `nullrtc diff`: the checks gained and lost between two plans or builds.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use miette::{Result, ensure};
use nullrtc_engine::{Instrumenter, shown};
use nullrtc_ir::{Plan, Stage};
use nullrtc_plan_dumps::{Format as Dump, diff, fenced_diff, looks_like_plan, text_diff, write_plan, write_trace};

use super::apply::read_plan_file;
use super::{Status, session};
use crate::settings::{Options, Settings, Word};
use crate::{console, summary};

const EXAMPLES: &str = "\
Examples:
  nullrtc diff app-1.0.jar app-1.1.jar
  nullrtc diff plan.ron build/classes --format markdown > comment.md
  nullrtc diff old.jar new.jar --stage contracts";

/// Show the checks gained and lost, by member; exit with 1 if there are any
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Diff {
    /// A plan, or an INPUT that is planned with the options
    old: PathBuf,

    /// Likewise
    new: PathBuf,

    #[arg(long, default_value = "text")]
    format: Format,

    /// Show instead how the dumps of this stage differ, line by line
    #[arg(long, value_name = "NAME", value_parser = Stage::parser())]
    stage: Option<Stage>,

    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For a terminal
    Text,
    /// For a pull request
    Markdown,
}

impl Diff {
    pub(super) fn run(self) -> Result<Status> {
        let settings = self.options.resolve()?;
        let instrumenter = Instrumenter::new(settings.planning.clone());
        let Some(stage) = self.stage else {
            let changes =
                diff(&plan_of(self.old, &settings, &instrumenter)?, &plan_of(self.new, &settings, &instrumenter)?);
            console::print(match self.format {
                Format::Text => changes.text(),
                Format::Markdown => changes.markdown(),
            })?;
            return Ok(Status::found_if(!changes.is_empty()));
        };
        let dump_of = |side: PathBuf| match stage {
            Stage::Plan => Ok(write_plan(&plan_of(side, &settings, &instrumenter)?, Dump::Text)),
            _ => {
                ensure!(
                    !is_plan(&side),
                    "{} is a plan, which holds only the last stage; give the classes",
                    shown(&side)
                );
                let trace =
                    session::run(&settings, summary::print_missing, |it| it.trace(&[side], &instrumenter, stage))?;
                Ok(write_trace(&trace, Dump::Text))
            }
        };
        let [old, new] = [dump_of(self.old)?, dump_of(self.new)?];
        let changes = text_diff(&String::from_utf8_lossy(&old), &String::from_utf8_lossy(&new));
        console::print(match (&changes, self.format) {
            (None, _) => format!("no difference after the stage {}\n", stage.name()),
            (Some(changes), Format::Text) => changes.clone(),
            (Some(changes), Format::Markdown) => fenced_diff(changes),
        })?;
        Ok(Status::found_if(changes.is_some()))
    }
}

fn plan_of(side: PathBuf, settings: &Settings, instrumenter: &Instrumenter) -> Result<Plan> {
    if is_plan(&side) {
        return Ok(read_plan_file(&side)?.plan);
    }
    session::run(settings, summary::print_missing, |session| session.plan_to_compare(&[side], instrumenter))
}

/// A pipe, as from `<(git show main:plan.ron)`, can be read only once, and can hold nothing but a plan.
fn is_plan(path: &Path) -> bool {
    match path.metadata() {
        Ok(file) if file.is_file() => is_named_like_plan(path) || starts_like_plan(path),
        other => other.is_ok_and(|other| !other.is_dir()),
    }
}

fn is_named_like_plan(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["ron", "json", "bin", "txt"].iter().any(|known| extension == *known))
}

fn starts_like_plan(path: &Path) -> bool {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok() && looks_like_plan(&start)
}
