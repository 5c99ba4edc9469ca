//! Results go to standard output; the summary, warnings, errors and progress to standard error.

mod excerpt;
mod progress;

use std::fmt::Display;
use std::io::{self, Write};

use miette::{IntoDiagnostic, Report, Result, WrapErr};
pub(crate) use progress::Progress;

pub(crate) fn install_hooks() {
    // The other threads would wait for ever for the share of one that panicked.
    let describe = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        describe(panic);
        note("this is a bug in nullrtc");
        std::process::exit(101);
    }));
}

/// A reader that has gone away, as `head` does, is no error.
pub(crate) fn print(result: impl AsRef<[u8]>) -> Result<()> {
    print_with(|out| out.write_all(result.as_ref()))
}

pub(crate) fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.into_diagnostic().wrap_err("cannot write to standard output"),
    }
}

pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "nullrtc: {}", without_controls(&text.to_string()));
}

pub(crate) fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// The first line holds the file and the cause, since a build tool may show no more than that.
pub(crate) fn error(report: &Report) {
    let causes = causes(report).replace('\n', "\n  ");
    let mut text = format!("nullrtc: error: {causes}\n");
    text += &excerpt::of(report.as_ref());
    text.extend(report.help().map(|help| format!("  help: {help}\n")));
    text.extend(report.code().map(|code| format!("  code: {code}\n")));
    let _ = text.lines().try_for_each(|line| writeln!(io::stderr(), "{}", without_controls(line)));
}

/// The error and all that led to it, outermost first.
fn causes(report: &Report) -> String {
    Vec::from_iter(report.chain().map(ToString::to_string)).join(": ")
}

/// Names from class files and jars may hold terminal escapes.
fn without_controls(text: &str) -> String {
    text.replace(char::is_control, " ")
}
