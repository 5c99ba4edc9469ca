//! The commands. Each has a file with its arguments and what it does.

mod agent;
mod annotate;
mod apply;
mod bench;
mod build_report;
mod diff;
mod explain;
mod instrument;
mod logs;
mod plan;
mod report;
mod report_context;
mod report_files;
mod resolved;
mod runtime;
mod session;
mod source_roots;

use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};
use miette::Result;

use crate::console;

const EXAMPLES: &str = "\
Examples:
  nullrtc instrument app.jar -cp 'libs/*' -o checked.jar
  nullrtc explain build/classes --member 'com.acme.User#getId'
  nullrtc diff old.jar new.jar
  java $(nullrtc agent) -jar app.jar

An INPUT is a class file, a folder of classes or a jar. @FILE stands for the arguments in FILE.
Exit status: 0 done, 1 a difference or finding, 2 could not do the job.";

/// Makes Java's nullness annotations true at run time
#[derive(Parser)]
#[command(name = "nullrtc", version, after_help = EXAMPLES, args_override_self = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Instrument(instrument::Instrument),
    Plan(plan::PlanCommand),
    Apply(apply::Apply),
    Diff(diff::Diff),
    Explain(explain::Explain),
    Runtime(runtime::Runtime),
    Agent(agent::Agent),
    /// What the agent runs inside a JVM's child process
    #[command(hide = true)]
    AgentHelper {
        folder: PathBuf,
        records: Option<PathBuf>,
        jvm: Option<String>,
    },
    #[command(hide = true)]
    Resolved(resolved::Resolved),
    #[command(hide = true)]
    BuildReport(build_report::BuildReport),
    Report(report::Report),
    Annotate(annotate::Annotate),
    Bench(Box<bench::Bench>),
    /// Print a script that completes commands and options in a shell
    #[command(after_help = "Example:\n  source <(nullrtc completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub(crate) enum Status {
    Done,
    /// A difference or a finding.
    Found,
}

impl Status {
    fn found_if(found: bool) -> Self {
        if found { Self::Found } else { Self::Done }
    }
}

impl Command {
    pub(crate) fn run(self) -> Result<Status> {
        match self {
            Self::Instrument(command) => command.run(),
            Self::Plan(command) => command.run(),
            Self::Apply(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Runtime(command) => command.run(),
            Self::Resolved(command) => command.run(),
            Self::Agent(command) => command.run(),
            Self::AgentHelper { folder, records, jvm } => {
                nullrtc_agent::serve(&folder, records.as_deref(), jvm, &|warning| console::warn(warning))?;
                Ok(Status::Done)
            }
            Self::BuildReport(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Annotate(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Completions { shell } => console::print(completions(shell)).map(|()| Status::Done),
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    // clap_complete would offer the hidden commands too.
    let all = Cli::command();
    let shown = all.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let mut command = clap::Command::new("nullrtc").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "nullrtc", &mut script);
    script
}
