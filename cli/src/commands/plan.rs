//! `nullrtc plan`: the plan, or what one stage made.

use std::path::{Path, PathBuf};

use miette::{Result, miette};
use nullrtc_engine::{Instrumenter, shown};
use nullrtc_ir::Stage;
use nullrtc_plan_dumps::{Format, write_plan, write_trace};

use super::{Status, session};
use crate::settings::{Options, Word};
use crate::{console, summary};

const EXAMPLES: &str = "\
Examples:
  nullrtc plan Foo.class --dump ron > plan.ron
  nullrtc plan app.jar -o plan.bin
  nullrtc plan Foo.class --stage contracts";

/// Print the checks that `instrument` would add, or one stage of the planning
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct PlanCommand {
    /// Class files, folders of classes or jars
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// The form to write [default: what FILE ends in; else ron for the plan and text for a stage]
    #[arg(long, value_name = "FORM")]
    dump: Option<Dump>,

    /// Show what this stage found
    #[arg(long, value_name = "NAME", default_value = "plan", value_parser = Stage::parser())]
    stage: Stage,

    /// Write to x.ron, x.json, x.txt or, in binary form, x.bin
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Dump {
    Ron,
    Json,
    Text,
}

impl PlanCommand {
    pub(super) fn run(self) -> Result<Status> {
        let Self { inputs, dump, stage, output, options } = self;
        output.as_deref().map_or(Ok(()), |output| refuse_to_overwrite_classes(output, &inputs))?;
        let (settings, format) = (options.resolve()?, format(dump, output.as_deref(), stage));
        let instrumenter = Instrumenter::new(settings.planning.clone());
        let written = session::run(&settings, summary::print_all, |session| match stage {
            Stage::Plan => Ok(write_plan(&session.plan(&inputs, &instrumenter)?, format)),
            _ => Ok(write_trace(&session.trace(&inputs, &instrumenter, stage)?, format)),
        })?;
        match output {
            Some(path) => session::write_file(&path, &written)?,
            None => console::print(written)?,
        }
        Ok(Status::Done)
    }
}

/// `plan app.jar -o app.jar` is one word away from a common `instrument` line, and would destroy the jar.
fn refuse_to_overwrite_classes(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let same_file = output.canonicalize().ok();
    let is_input = same_file.is_some() && inputs.iter().any(|input| input.canonicalize().ok() == same_file);
    if is_input || ["class", "jar", "war"].contains(&extension(output).as_str()) {
        let help = "name a file such as plan.ron; `nullrtc instrument` is what writes classes";
        return Err(miette!(help = help, "{} is no place for a plan", shown(output)));
    }
    Ok(())
}

fn format(dump: Option<Dump>, output: Option<&Path>, stage: Stage) -> Format {
    match (dump, output.map(extension).as_deref()) {
        (Some(Dump::Ron), _) | (None, Some("ron")) => Format::Ron,
        (Some(Dump::Json), _) | (None, Some("json")) => Format::Json,
        (Some(Dump::Text), _) | (None, Some("txt")) => Format::Text,
        (None, Some("bin")) => Format::Binary,
        (None, _) if stage == Stage::Plan => Format::Ron,
        (None, _) => Format::Text,
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
