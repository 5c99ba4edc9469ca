//! `nullrtc agent`: prints the JVM option that instruments classes as they are loaded.

use miette::Result;
use nullrtc_agent::AgentOptions;
use nullrtc_engine::Instrumenter;
use nullrtc_ir::Code;
use nullrtc_passes::{OnViolation, PlanningOptions};

use super::{Status, session};
use crate::console;
use crate::settings::Options;

const EXAMPLES: &str = "\
Examples:
  java $(nullrtc agent) -jar app.jar
  java $(nullrtc agent --on-violation report) -Dnullrtc.log=violations.jsonl -jar app.jar
  mvn test -DargLine=\"$(nullrtc agent --checked 'com.acme.**')\"";

/// Print the JVM option that adds the checks as classes are loaded
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Agent {
    /// Log every null in a parameter, return or field of checked code, for `nullrtc annotate`
    #[arg(long)]
    learn: bool,
    /// In report mode, log only the checks, and do not follow each null to where it was born
    #[arg(long, conflicts_with = "learn")]
    no_trails: bool,
    #[command(flatten)]
    options: Options,
}

impl Agent {
    pub(super) fn run(self) -> Result<Status> {
        let mut settings = self.options.resolve()?;
        if self.learn {
            settings.planning = settings.planning.for_learning();
        }
        let follows_nulls = settings.planning.on_violation == OnViolation::Report && !self.no_trails;
        settings.planning.trails = follows_nulls.then_some(Code::Main);
        // A fault in the class path or in `--exception` shows now, and not in each JVM.
        session::run(
            &settings,
            |_| {},
            |session| session.check_options(&Instrumenter::new(settings.planning.clone())),
        )?;
        let options = AgentOptions {
            class_path: settings.class_path.iter().filter_map(|entry| entry.canonicalize().ok()).collect(),
            contracts: settings.contracts.iter().filter_map(|path| std::path::absolute(path).ok()).collect(),
            generated: settings.generated.iter().filter_map(|folder| std::path::absolute(folder).ok()).collect(),
            planning: PlanningOptions { generated_sources: Default::default(), ..settings.planning },
        };
        let unpacked = options.unpack()?;
        if unpacked.needs_quotes {
            console::warn("the path of the agent is more than one plain word, so put the option in quotes");
        }
        console::print(unpacked.option + "\n").map(|()| Status::Done)
    }
}
