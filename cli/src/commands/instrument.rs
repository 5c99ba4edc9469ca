//! `nullrtc instrument`: adds the checks.

use std::path::{Path, PathBuf};

use miette::Result;
use nullrtc_engine::Instrumenter;

use super::{Status, session};
use crate::settings::{Options, Settings};
use crate::{interrupt, summary};

const EXAMPLES: &str = "\
Examples:
  nullrtc instrument app.jar -cp 'libs/*' -o checked.jar
  nullrtc instrument build/classes --checked 'com.acme.**' -o build/checked
  nullrtc instrument app.jar --on-violation report -o reporting.jar";

/// Add the checks to class files, folders or jars
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Instrument {
    /// Class files, folders of classes or jars
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// Of the same form as one INPUT, or a folder for several [default: in place]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: Options,
}

impl Instrument {
    pub(super) fn run(self) -> Result<Status> {
        let settings = self.options.resolve()?;
        interrupt::hold_back();
        instrument(&self.inputs, self.output.as_deref(), &settings).map(|()| Status::Done)
    }
}

pub(super) fn instrument(inputs: &[PathBuf], output: Option<&Path>, settings: &Settings) -> Result<()> {
    let instrumenter = Instrumenter::new(settings.planning.clone());
    session::run(settings, summary::print_all, |session| {
        session.instrument(inputs, &instrumenter, settings.output(output))
    })
}
