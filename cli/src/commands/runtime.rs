//! `nullrtc runtime`: the library that classes in report mode call.

use std::path::PathBuf;

use miette::Result;

use super::{Status, session};

const EXAMPLES: &str = "\
Examples:
  nullrtc runtime -o nullrtc-runtime.jar
  nullrtc runtime -o mods/nullrtc-runtime.jar --required-by checked/module-info.class";

/// Write the run-time library that `--on-violation report` links against
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Runtime {
    /// Where to write the jar
    #[arg(short, long, value_name = "FILE.jar")]
    output: PathBuf,
    /// Also make this module require the library, so that it runs without further flags
    #[arg(long, value_name = "module-info.class")]
    required_by: Vec<PathBuf>,
}

impl Runtime {
    pub(super) fn run(self) -> Result<Status> {
        let mut files = vec![(&*self.output, nullrtc_runtime::LIBRARY_JAR.to_vec())];
        for descriptor in &self.required_by {
            files.push((descriptor, nullrtc_engine::requiring_library(descriptor)?));
        }
        files.iter().try_for_each(|(path, contents)| session::write_file(path, contents)).map(|()| Status::Done)
    }
}
