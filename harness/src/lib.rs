//! `nullrtc bench`: times the same work under two configurations and says whether B is faster than A.
//!
//! The work is a compilation, usually with an annotation processor, or a user's command on original and
//! instrumented classes. A `CodeGenerator` writes the sources, a `Driver` times one run, the protocol orders
//! the runs, and the report judges them. Input is checked before the first run; after that, a run that fails
//! is a fact for the report and not an error.

mod args;
mod diagnostics;
mod driver;
mod error;
mod experiment;
mod gc_log;
mod generator;
mod interrupt;
mod java_helpers;
mod javac;
mod jdk;
mod normalize;
mod own_folder;
mod paths;
mod process;
mod progress;
mod protocol;
mod report;
mod shell;
mod statistics;
mod variant;
mod workload;

use std::io::{self, Write};
use std::path::PathBuf;

pub use args::BenchArgs;
use error::AtPath;
pub use error::HarnessError;
use experiment::Experiment;
pub use normalize::normalize_arguments;
pub use own_folder::claim_folder;
use report::Report;

/// What the harness needs from the options that it shares with the other commands.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// `--classpath`, with its wildcards expanded. For an INPUT that is a lone class file, its package root too.
    pub classpath: Vec<PathBuf>,
    /// For `--run`: the class-path entries of the instrumented inputs, and the run-time library if they need it.
    pub instrumented: Vec<PathBuf>,
    /// Show no progress.
    pub quiet: bool,
}

/// How a benchmark ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// There is a report, with any verdict.
    Done,
    /// The whole confidence interval lies above `--fail-if-slower`.
    Slower,
}

/// Runs the benchmark, writes its report and prints its verdict.
///
/// The first call takes over Ctrl-C for the process, so that it can end the JVMs it starts.
pub fn run(args: &BenchArgs, context: &Context) -> Result<Outcome, HarnessError> {
    if args.fail_if_slower.is_some() && args.runs < 2 {
        return Err(HarnessError::usage("one run gives no interval for --fail-if-slower", "use --runs 2 or more"));
    }
    interrupt::watch()?;
    let scratch = tempfile::Builder::new().prefix("nullrtc-bench").tempdir().at(std::env::temp_dir())?;
    let Experiment { mut driver, description } = Experiment::prepare(args, context, scratch.path())?;
    description.warnings.iter().for_each(|warning| progress::warn(warning));

    report::clear(&args.out)?;
    let history = protocol::follow(driver.as_mut(), args.schedule(), context.quiet)?;
    drop(driver);

    let report = Report::new(description, args.schedule(), &history);
    let page = report.write(&args.out)?;
    report.problems.iter().for_each(|problem| progress::warn(problem));
    // A reader that has gone away does not undo the benchmark.
    let _ = writeln!(io::stdout(), "{}: {}\nreport: {}", report.verdict, report.summary, page.display());

    match (args.fail_if_slower, report.interval_percent) {
        (Some(_), None) => Err(HarnessError::TooFewSamples { report: page }),
        (Some(limit), Some(interval)) if interval.low > limit => Ok(Outcome::Slower),
        _ => Ok(Outcome::Done),
    }
}
