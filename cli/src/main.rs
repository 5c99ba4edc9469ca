//! The `nullrtc` command: options, files and messages around the libraries that do the work.

mod agent;
mod arguments;
mod commands;
mod console;
mod ordered;
mod planning;
mod rewriting;
mod settings;
mod store;
mod summary;
mod text_file;
mod transaction;
mod walk;

use std::process::ExitCode;

use commands::Status;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    console::install_hooks();
    let outcome = arguments::parse().and_then(|command| ordered::on_large_stack(|| command.run()));
    match outcome {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::Found) => ExitCode::from(1),
        Err(error) => {
            console::error(&error);
            ExitCode::from(2)
        }
    }
}
