//! Why the agent cannot be set up or served.

use std::io;

use miette::Diagnostic;
use thiserror::Error;

pub(crate) type Result<T> = std::result::Result<T, AgentError>;

#[derive(Debug, Error, Diagnostic)]
pub enum AgentError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Engine(#[from] nullrtc_engine::Error),

    #[error("cannot find the path of nullrtc itself")]
    OwnPath(#[source] io::Error),

    #[error("a JVM cannot use {0}: it is not UTF-8")]
    NotUnicode(String),

    #[error("there is no place to unpack the agent\n{failures}")]
    #[diagnostic(help("set {variable} to a folder that only you can write"))]
    NoPlace { failures: String, variable: &'static str },

    #[error("{0} is damaged, or from another version")]
    #[diagnostic(help("run `nullrtc agent` again"))]
    ForeignFolder(String),

    #[error("cannot read the agent's request")]
    Request(#[source] io::Error),
}
