//! The commands as a user meets them: through the binary, on what javac wrote.

mod advice;
mod bad_input;
mod bench;
mod diff;
mod dumps;
mod edited_plans;
mod explain;
mod help;
mod inputs;
#[cfg(unix)]
mod interruptions;
mod jars;
mod jdk_table;
mod mark;
mod mutated_plans;
#[cfg(unix)]
mod outputs;
#[cfg(target_os = "linux")]
mod release;
mod run_time;
mod samples;
mod settings;
mod shop;
mod suppression_files;
#[expect(dead_code, reason = "the jar crate's own tests use the rest")]
#[path = "../../../jar/tests/jars/fixture.rs"]
mod zip;
