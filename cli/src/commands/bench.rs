//! `nullrtc bench`: hands the harness its class path and, for `--run`, the instrumented classes.

use std::path::{Path, PathBuf};

use miette::{Result, ensure};
use nullrtc_engine::{Error, Unobserved, shown, write_file};
use nullrtc_harness::{BenchArgs, Context, Outcome};
use nullrtc_passes::OnViolation;

use super::instrument::instrument;
use super::{Status, session};
use crate::settings::{Options, Settings};

const EXAMPLES: &str = "\
Examples:
  nullrtc bench --processor org.example.MyProcessor --processor-path processor.jar \\
    --baseline-flags -Dfast=false --update-flags -Dfast=true
  nullrtc bench --run 'java -cp {} com.acme.Main' app.jar";

/// Time the same work under two configurations, and say whether B is faster than A
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Bench {
    #[command(flatten)]
    harness: BenchArgs,

    #[command(flatten)]
    options: Options,
}

impl Bench {
    pub(super) fn run(self) -> Result<Status> {
        let settings = self.options.resolve()?;
        let mut context =
            Context { classpath: settings.class_path.clone(), instrumented: Vec::new(), quiet: settings.quiet };
        if self.harness.measures_own_cost() {
            prepare_copies(
                self.harness.inputs(),
                &self.harness.report_folder().join("instrumented"),
                &settings,
                &mut context,
            )?;
        }
        Ok(Status::found_if(nullrtc_harness::run(&self.harness, &context)? == Outcome::Slower))
    }
}

fn prepare_copies(inputs: &[PathBuf], folder: &Path, settings: &Settings, context: &mut Context) -> Result<()> {
    let real = inputs
        .iter()
        .map(|input| input.canonicalize().map_err(Error::reading(input)))
        .collect::<Result<Vec<_>, _>>()?;
    let overlaps = |input: &PathBuf| folder.canonicalize().is_ok_and(|it| input.starts_with(it));
    ensure!(!real.iter().any(overlaps), "an input lies in {}; choose another --out", shown(folder));
    // Classes from an earlier benchmark must not join this one.
    nullrtc_harness::claim_folder(folder)?;
    instrument(inputs, Some(&folder.join("")), settings)?;
    for (input, real) in inputs.iter().zip(&real) {
        let name = if real.is_dir() { real.file_name().filter(|_| inputs.len() > 1) } else { input.file_name() };
        context.instrumented.push(folder.join(name.unwrap_or_default()));
    }
    context.classpath.extend(session::run(settings, |_| {}, |session| session.roots_of_lone_classes(inputs))?);
    if settings.planning.on_violation == OnViolation::Report {
        let library = folder.with_file_name("nullrtc-runtime.jar");
        write_file(&library, nullrtc_runtime::LIBRARY_JAR, &Unobserved)?;
        context.instrumented.push(library);
    }
    Ok(())
}
