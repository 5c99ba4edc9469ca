//! Compiles and runs the benchmarks that JMH measures.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use miette::{IntoDiagnostic, Result, miette};

use crate::lab::{Lab, class_path, run};

pub(crate) fn compile(lab: &Lab, libraries: &Path, program: &str) -> Result<PathBuf> {
    // JSpecify comes with Guava.
    lab.compile(program, &class_path(&[&libraries.join("jmh/*"), &libraries.join("benchmarks/*")])?)
}

/// The warm time of one operation of the benchmark that `pattern` finds, in a JVM with these `options`.
pub(crate) fn nanoseconds(
    lab: &Lab,
    libraries: &Path,
    classes: &OsStr,
    options: &[String],
    pattern: &str,
) -> Result<f64> {
    let path = env::join_paths(env::split_paths(classes).chain([libraries.join("jmh/*")])).into_diagnostic()?;
    let mut java = Command::new("java");
    java.args(options).arg("-cp").arg(path).args(["org.openjdk.jmh.Main", pattern]);
    java.args("-bm avgt -tu ns -f 1 -wi 4 -w 300ms -i 5 -r 300ms -v silent -rf csv -rff".split(' '));
    run(java.arg(lab.path("score.csv")))?;
    let table = fs::read_to_string(lab.path("score.csv")).into_diagnostic()?;
    let score = table.lines().nth(1).and_then(|row| row.split(',').nth(4)?.parse().ok());
    score.ok_or_else(|| miette!("JMH wrote no score:\n{table}"))
}
