//! Reads a JSON Lines log, and tells the trace of a killed JVM from other damage.

mod entry;
mod java_string;

use std::io::{self, BufRead};
use std::{fmt, str};

use crate::crash::Crash;
use crate::losses::Loss;
use crate::record::Record;

pub(crate) enum Line {
    /// `None` if the judge finds no fault in it.
    Violation(Option<Box<Record>>),
    Crash(Box<Crash>),
    Loss(Loss),
}

/// Why a log cannot be read.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum LogError {
    #[error("{name}:{line}: cannot read the log")]
    #[diagnostic(code(nullrtc::report::unreadable))]
    Unreadable { name: String, line: u64, source: io::Error },

    #[error("{name}:{line}: the line is not UTF-8")]
    #[diagnostic(code(nullrtc::report::not_utf8), help("give the file as -Dnullrtc.log wrote it, or save it as UTF-8"))]
    NotUtf8 { name: String, line: u64 },

    #[error("{name}:{line}: not a violation: {reason}")]
    #[diagnostic(
        code(nullrtc::report::damaged),
        help("a log holds one JSON object a line, as -Dnullrtc.log=FILE writes it; delete this line to read the rest")
    )]
    Damaged { name: String, line: u64, reason: String },

    #[error("{name}:{line}: the line has format {format}, but this nullrtc reads format {}", entry::FORMAT)]
    #[diagnostic(code(nullrtc::report::newer_format), help("use the nullrtc that the run-time library came from"))]
    NewerFormat { name: String, line: u64, format: u64 },
}

/// The warning that a record of a log is cut off.
#[derive(Debug)]
pub struct CutOffLine {
    name: String,
    line: u64,
}

impl fmt::Display for CutOffLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: a record is cut off, as when a JVM is killed; it is left out", self.name, self.line)
    }
}

/// How each record starts. Inside a string its quotes would be escaped.
const RECORD_START: &[u8] = b"{\"format\":";

pub(crate) fn read(name: &str, log: impl BufRead, mut found: impl FnMut(Line)) -> Result<Vec<CutOffLine>, LogError> {
    let mut cut_off = Vec::new();
    for (bytes, line) in log.split(b'\n').zip(1..) {
        let bytes = bytes.map_err(|source| LogError::Unreadable { name: name.into(), line, source })?;
        // A JVM that had the log open goes on right behind the record that another left unfinished.
        let starts = memchr::memmem::find_iter(&bytes, RECORD_START).filter(|&start| start > 0);
        let bounds = Vec::from_iter([0].into_iter().chain(starts).chain([bytes.len()]));
        for record in bounds.windows(2).map(|bounds| &bytes[bounds[0]..bounds[1]]) {
            match parse_line(name, line, record) {
                Ok(Some(line)) => found(line),
                Ok(None) => {}
                Err(LogError::NotUtf8 { .. } | LogError::Damaged { .. }) if is_cut_off(record) => {
                    cut_off.push(CutOffLine { name: name.into(), line });
                }
                Err(error) => return Err(error),
            }
        }
    }
    Ok(cut_off)
}

/// `None` for a blank line.
fn parse_line(name: &str, line: u64, bytes: &[u8]) -> Result<Option<Line>, LogError> {
    let json = trim(str::from_utf8(bytes).map_err(|_| LogError::NotUtf8 { name: name.into(), line })?);
    if json.is_empty() {
        return Ok(None);
    }
    let damaged = |reason| LogError::Damaged { name: name.into(), line, reason };
    if !json.starts_with('{') {
        return Err(damaged("expected a JSON object".into()));
    }
    match entry::format(json).map_err(|error| damaged(reason(&error)))? {
        format if format > entry::FORMAT => Err(LogError::NewerFormat { name: name.into(), line, format }),
        format => entry::parse(json, format).map(Some).map_err(|error| damaged(reason(&error))),
    }
}

/// Whether `bytes` is the start of a sound record.
fn is_cut_off(bytes: &[u8]) -> bool {
    let ends_in_mid_character = |error: str::Utf8Error| error.error_len().is_none();
    if str::from_utf8(bytes.trim_ascii_end()).is_err_and(|error| !ends_in_mid_character(error)) {
        return false;
    }
    let json = trim(bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()));
    json.starts_with('{') && entry::ends_early(json)
}

/// Any line may start with a byte order mark, once logs have been joined.
fn trim(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

/// The parser saw a single line, so its line number would mislead.
fn reason(error: &serde_json::Error) -> String {
    error.to_string().replace(" at line 1 column ", " at column ")
}
