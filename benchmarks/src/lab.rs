//! A scratch folder, and the running and timing of commands.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use miette::{IntoDiagnostic, Result, WrapErr, bail};
use tempfile::TempDir;

const LINES_OF_A_FAILURE: usize = 30;

pub(crate) struct Lab {
    pub(crate) nullrtc: PathBuf,
    pub(crate) rounds: usize,
    folder: TempDir,
}

/// Seconds, one figure for each round.
pub(crate) struct Times(pub(crate) Vec<f64>);

impl Lab {
    pub(crate) fn new(nullrtc: PathBuf, rounds: usize) -> Result<Self> {
        Ok(Self {
            nullrtc: path::absolute(nullrtc).into_diagnostic()?,
            rounds,
            folder: TempDir::new().into_diagnostic()?,
        })
    }

    pub(crate) fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub(crate) fn write(&self, relative: impl AsRef<Path>, text: &str) -> Result<PathBuf> {
        let path = self.path(relative);
        fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, text)).into_diagnostic()?;
        Ok(path)
    }

    pub(crate) fn nullrtc(&self, command: &str) -> Command {
        let mut nullrtc = Command::new(&self.nullrtc);
        nullrtc.arg(command);
        nullrtc
    }

    /// Writes to `output` in the scratch folder.
    pub(crate) fn instrument(&self, input: &Path, output: &str, options: &[&str]) -> Command {
        let mut command = self.nullrtc("instrument");
        command.arg(input).arg("-o").arg(self.path(output)).args(options);
        command
    }

    /// Compiles a program of `benchmarks/java`, and returns the folder of its classes.
    pub(crate) fn compile(&self, program: &str, class_path: &OsStr) -> Result<PathBuf> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("java").join(program).with_extension("java");
        let classes = self.path(program);
        run(Command::new("javac").arg("-cp").arg(class_path).arg("-d").arg(&classes).arg(source))?;
        Ok(classes)
    }

    /// The commands take turns, so that a change in the machine's load meets them alike.
    pub(crate) fn race<const N: usize>(&self, mut commands: [Command; N]) -> Result<[Times; N]> {
        commands.iter_mut().try_for_each(|command| run(command).map(drop))?;
        let mut times = [(); N].map(|()| Times(Vec::new()));
        for _ in 0..self.rounds {
            for (command, Times(times)) in commands.iter_mut().zip(&mut times) {
                let start = Instant::now();
                run(command)?;
                times.push(start.elapsed().as_secs_f64());
            }
        }
        Ok(times)
    }
}

impl Times {
    pub(crate) fn milliseconds(&self) -> String {
        format!("{:.0} ms", 1000.0 * median(self.0.clone()))
    }

    /// The ratios within each round.
    pub(crate) fn over(&self, other: &Self) -> String {
        spread(self.0.iter().zip(&other.0).map(|(own, other)| own / other).collect())
    }
}

/// The median, and the range.
pub(crate) fn spread(mut ratios: Vec<f64>) -> String {
    ratios.sort_by(f64::total_cmp);
    let (least, most, median) = (ratios[0], ratios[ratios.len() - 1], median(ratios));
    let digits = if median < 2.0 { 3 } else { 1 };
    format!("{median:.digits$} ({least:.digits$} to {most:.digits$})")
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    f64::midpoint(figures[(figures.len() - 1) / 2], figures[figures.len() / 2])
}

/// Returns standard output. A command that fails gives no figure.
pub(crate) fn run(command: &mut Command) -> Result<String> {
    let output = command.output().into_diagnostic().wrap_err_with(|| format!("cannot run {command:?}"))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        let said = printed + String::from_utf8_lossy(&output.stderr);
        let lines = Vec::from_iter(said.lines());
        bail!("{command:?} failed:\n{}", lines[lines.len().saturating_sub(LINES_OF_A_FAILURE)..].join("\n"));
    }
    Ok(printed.into())
}

pub(crate) fn class_path(entries: &[&Path]) -> Result<OsString> {
    env::join_paths(entries).into_diagnostic()
}
