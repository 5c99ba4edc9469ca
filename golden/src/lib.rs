//! Runs the real binary, javac and a JVM for the tests of the `nullrtc` package, which alone know the binary's path.

mod case;
mod project;

pub use case::{Case, CompiledCase};
pub use project::{Output, Project, class_path, java_tool, library, repository, second_java};
