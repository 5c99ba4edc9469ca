//! The ways to time one run of one variant.

mod command;
mod external;
mod inproc;
mod jtreg;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use command::CommandDriver;
pub(crate) use external::ExternalDriver;
pub(crate) use inproc::InprocDriver;
pub(crate) use jtreg::{Jtreg, JtregDriver};
use serde::Serialize;

use crate::diagnostics::{Diagnostic, Severity};
use crate::error::Result;
use crate::gc_log::GcLog;
use crate::java_helpers::JavaHelpers;
use crate::javac::JavacCall;
use crate::process::Finished;
use crate::variant::{Pair, Side};
use crate::workload::Workload;

/// How much of a failed run's output goes into the report, from each end.
const EXCERPT_LINES: usize = 10;

pub(crate) trait Driver {
    /// Does the work of `side` once. Work that fails is a [`Trial`]; an error means that no further run could help.
    fn run(&mut self, side: Side) -> Result<Trial>;

    /// Whether this driver keeps a JVM warm, and has no warm one for `side`.
    fn is_cold(&self, _side: Side) -> bool {
        false
    }
}

/// What each of the three javac engines is given.
pub(crate) struct Compilations {
    pub(crate) calls: Pair<JavacCall>,
    pub(crate) helpers: Pair<JavaHelpers>,
    pub(crate) workload: Workload,
    pub(crate) timeout: Duration,
    pub(crate) scratch: PathBuf,
}

/// What one run gave.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// Absent if the run failed, so a failure cannot become a sample.
    pub(crate) time_ms: Option<f64>,
    pub(crate) timed_out: bool,
    pub(crate) memory: Option<Memory>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Trial {
    pub(crate) fn succeeded(time_ms: f64, memory: Option<Memory>, diagnostics: Vec<Diagnostic>) -> Self {
        Self { time_ms: Some(time_ms), timed_out: false, memory, diagnostics }
    }

    /// A failure that printed no error, such as a crash, gets one made of `reason` and its `output`.
    pub(crate) fn failed(reason: &str, output: &str, mut diagnostics: Vec<Diagnostic>) -> Self {
        if diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error) {
            let mut lines: Vec<_> = output.trim().lines().collect();
            if lines.len() > 2 * EXCERPT_LINES {
                lines.splice(EXCERPT_LINES..lines.len() - EXCERPT_LINES, ["..."]);
            }
            lines.insert(0, reason);
            diagnostics.push(Diagnostic { severity: Severity::Error, text: lines.join("\n") });
        }
        Self { time_ms: None, timed_out: false, memory: None, diagnostics }
    }

    pub(crate) fn timed_out() -> Self {
        Self { timed_out: true, ..Self::failed("timed out: the run was ended at --timeout", "", Vec::new()) }
    }

    /// A run that was a whole process, timed from outside.
    fn of_process(finished: &Finished, diagnostics: Vec<Diagnostic>, gc_log: &GcLog) -> Result<Self> {
        Ok(match finished.status.success() {
            true => Self::succeeded(finished.elapsed.as_secs_f64() * 1e3, gc_log.read()?, diagnostics),
            false => {
                Self::failed(&format!("the process ended with {}", finished.status), &finished.output, diagnostics)
            }
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Memory {
    pub(crate) gc_count: u64,
    pub(crate) gc_time_ms: f64,
    pub(crate) peak_heap_bytes: u64,
}

impl Memory {
    pub(crate) fn combine(self, other: Self) -> Self {
        Self {
            gc_count: self.gc_count + other.gc_count,
            gc_time_ms: self.gc_time_ms + other.gc_time_ms,
            peak_heap_bytes: self.peak_heap_bytes.max(other.peak_heap_bytes),
        }
    }
}
