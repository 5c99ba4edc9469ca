//! `nullrtc explain`: the passes' own record of each flow of a member.

use std::path::PathBuf;

use miette::Result;
use nullrtc_engine::Instrumenter;
use nullrtc_passes::{MemberPattern, PatternError};
use nullrtc_plan_dumps::{Format, write_trace};

use super::{Status, session};
use crate::console;
use crate::settings::Options;

const EXAMPLES: &str = "\
Examples:
  nullrtc explain app.jar --member 'com.acme.User#getId'
  nullrtc explain app.jar --member 'com.acme.User#*:field-read'
  nullrtc explain Foo.class --member '*#<init>'";

/// Say for each flow of a member whether it is checked, and what decided that
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Explain {
    /// Class files, folders of classes or jars
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// 'com.acme.User#getId[:KIND]', where * matches; a class alone stands for all its members
    #[arg(long, value_name = "PATTERN", required = true, value_parser = member_pattern)]
    member: Vec<MemberPattern>,

    #[command(flatten)]
    options: Options,
}

impl Explain {
    pub(super) fn run(self) -> Result<Status> {
        let settings = self.options.resolve()?;
        let instrumenter = Instrumenter::new(settings.planning.clone());
        let trace =
            session::run(&settings, |_| {}, |session| session.explain(&self.inputs, &instrumenter, &self.member))?;
        console::print(write_trace(&trace, Format::Text)).map(|()| Status::Done)
    }
}

fn member_pattern(word: &str) -> Result<MemberPattern, PatternError> {
    if word.contains('#') { word.parse() } else { format!("{word}#*").parse() }
}
