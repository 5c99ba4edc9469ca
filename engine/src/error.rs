//! Why a job could not be done.

use std::io;
use std::path::Path;

use miette::Diagnostic;
use nullrtc_backend_bytecode::ApplyError;
use nullrtc_classfile::ClassError;
use nullrtc_jar::JarError;
use nullrtc_plan_dumps::PlanError;
use thiserror::Error;

pub type Result<T> = std::result::Result<T, Error>;

/// Files are named as [`shown`] does.
#[derive(Debug, Error, Diagnostic)]
pub enum Error {
    #[error("cannot read {file}")]
    #[diagnostic(forward(source))]
    Read { file: String, source: ReadError },

    #[error("cannot write {file}")]
    Write { file: String, source: io::Error },

    #[error("{0} is neither a file nor a folder")]
    NoInput(String),

    #[error("cannot instrument {class}")]
    #[diagnostic(forward(source))]
    Instrument { class: String, source: ApplyError },

    #[error("{0} is already instrumented, with other options")]
    #[diagnostic(
        code(nullrtc::other_options),
        help("do a clean build; with -o, the compiler's own output stays untouched")
    )]
    OtherOptions(String),

    #[error("{0} is already instrumented, and a class does not tell which checks it holds")]
    #[diagnostic(code(nullrtc::instrumented), help("compare the compiler's output, or two plans from `nullrtc plan`"))]
    Instrumented(String),

    #[error("{jar} is signed, and {entry} would change")]
    #[diagnostic(
        code(nullrtc::jar::signed),
        help("pass --strip-signatures and sign the result again, or instrument before signing")
    )]
    Signed { jar: String, entry: String },

    #[error("{output} would be {form}")]
    #[diagnostic(help(
        "a folder, or several inputs, are written to a folder; nullrtc neither packs, unpacks nor merges jars"
    ))]
    MisleadingOutput { output: String, form: &'static str },

    #[error("{first} and {second} would both be written to {output}")]
    #[diagnostic(help("instrument them one at a time"))]
    SharedOutput { first: String, second: String, output: String },

    #[error("writing {output} would change the input {input}, which a link leads to")]
    #[diagnostic(code(nullrtc::output::linked), help("remove the link, or choose another -o"))]
    LinkedOutput { output: String, input: String },

    #[error("--exception {class} {flaw}")]
    #[diagnostic(help("name a public Throwable with a public constructor that takes a String"))]
    Exception { class: String, flaw: &'static str },

    #[error("{plan} is stale: {class} has changed since it was planned")]
    #[diagnostic(code(nullrtc::plan::stale), help("write it again with `nullrtc plan`"))]
    StalePlan { plan: String, class: String },

    #[error("no input holds a class of the plan {plan}, such as {class}")]
    #[diagnostic(help("give the files that it was planned from"))]
    ForeignPlan { plan: String, class: String },

    #[error(transparent)]
    #[diagnostic(transparent)]
    Plan(#[from] PlanError),

    #[error("no method or flow matches `{patterns}`")]
    NoMember {
        patterns: String,
        #[help]
        help: &'static str,
    },

    #[error("cannot start a thread")]
    Thread(#[source] io::Error),

    #[error("interrupted; no file was changed")]
    Interrupted,
}

#[derive(Debug, Error, Diagnostic)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Jar(#[from] JarError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Class(#[from] ClassError),
    #[error("it changed while it was read")]
    Changed,
}

impl Error {
    pub(crate) fn read(file: impl Into<String>, cause: impl Into<ReadError>) -> Self {
        Self::Read { file: file.into(), source: cause.into() }
    }

    /// For `map_err`.
    pub fn reading<Cause: Into<ReadError>>(path: &Path) -> impl Fn(Cause) -> Self {
        move |cause| Self::read(shown(path), cause)
    }

    /// For `map_err`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Write { file: shown(path), source }
    }
}

/// A path for a message: relative if it lies below the working folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = dunce::simplified(path);
    path.strip_prefix(here).ok().filter(|below| below.file_name().is_some()).unwrap_or(path).display().to_string()
}
