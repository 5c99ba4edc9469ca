//! The `nullrtc` command: options, files and messages around the libraries that do the work.

mod arguments;
mod commands;
mod console;
mod git;
mod interrupt;
mod settings;
mod summary;
mod text_file;

use std::process::ExitCode;

use commands::Status;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    console::install_hooks();
    let outcome = arguments::parse().and_then(|command| nullrtc_engine::on_large_stack(|| command.run())?);
    interrupt::pass_on();
    match outcome {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::Found) => ExitCode::from(1),
        Err(error) => {
            console::error(&error);
            ExitCode::from(2)
        }
    }
}
