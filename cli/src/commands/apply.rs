//! `nullrtc apply`: the backend alone, driven by a stored plan.

use std::path::{Path, PathBuf};

use miette::{Result, ensure};
use nullrtc_engine::{Error, shown};
use nullrtc_plan_dumps::{StoredPlan, read_plan};

use super::{Status, session};
use crate::settings::GeneralArgs;
use crate::{interrupt, summary};

const EXAMPLES: &str = "\
Example:
  nullrtc plan app.jar -o plan.ron
  nullrtc apply plan.ron app.jar -o checked.jar";

/// Apply a stored plan; this needs no class path and no planning options
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Apply {
    /// A plan in RON, JSON or binary form
    plan: PathBuf,

    /// The class files, folders or jars that were planned
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// Of the same form as one INPUT, or a folder for several [default: in place]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    general: GeneralArgs,
}

pub(super) fn read_plan_file(path: &Path) -> Result<StoredPlan> {
    let bytes = std::fs::read(path).map_err(Error::reading(path))?;
    Ok(read_plan(&shown(path), bytes)?)
}

impl Apply {
    pub(super) fn run(self) -> Result<Status> {
        ensure!(!self.plan.is_dir(), "{} is a folder; the plan comes before the inputs", shown(&self.plan));
        let (stored, settings) = (read_plan_file(&self.plan)?, self.general.resolve());
        let output = settings.output(self.output.as_deref());
        interrupt::hold_back();
        session::run(&settings, summary::print_counts, |session| session.apply(&stored, &self.inputs, output))?;
        Ok(Status::Done)
    }
}
